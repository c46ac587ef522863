"""Texts as unit vectors: from a local model, or from hashed n-grams when there is none."""

from surefoot.search.encoding.encoder import Encoder, Progress, Vector
from surefoot.search.encoding.hashed import hashed_encoder
from surefoot.search.encoding.loading import DEFAULT_MODEL, NO_MODEL, load_encoder

__all__ = ["DEFAULT_MODEL", "NO_MODEL", "Encoder", "Progress", "Vector", "hashed_encoder", "load_encoder"]
