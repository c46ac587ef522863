"""A small shop to try Surefoot on, served before and after a redesign."""

from surefoot.demo.orders import Order
from surefoot.demo.server import Shop, serve_shop

__all__ = ["Order", "Shop", "serve_shop"]
