"""Chooses a review's format by the name of its file."""

from pathlib import PurePath

from surefoot.healing.review.as_html import html_review
from surefoot.healing.review.as_markdown import markdown_review
from surefoot.healing.review.entries import Review


def review_text(review: Review, path: PurePath) -> str:
    return markdown_review(review) if path.suffix.lower() == ".md" else html_review(review)
