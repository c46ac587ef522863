"""The reliability plot, as SVG."""

from collections.abc import Sequence

_SIDE, _LEFT, _TOP = 320, 64, 36
_INK, _GRID, _MARK = "#1f2933", "#d9dee3", "#1f7a5c"


def reliability_plot(bins: Sequence[tuple[float, float, int]]) -> str:
    """Each bin is a mean confidence, the share of its locators that survived, and their number."""
    shapes = []
    for tenth in range(0, 11, 2):
        x, y = _at(tenth / 10, tenth / 10)
        shapes += [
            f'<path d="M{x} {_TOP}v{_SIDE}M{_LEFT} {y}h{_SIDE}" stroke="{_GRID}"/>',
            _text(x, _TOP + _SIDE + 18, f"{tenth * 10}%"),
            _text(_LEFT - 22, y + 4, f"{tenth * 10}%"),
        ]
    shapes.append(
        f'<path d="M{_LEFT} {_TOP + _SIDE}l{_SIDE} -{_SIDE}" stroke="{_INK}" stroke-dasharray="4"/>'
    )
    for said, seen, count in bins:
        x, y = _at(said, seen)
        radius = round(2 + count**0.5 / 2.5, 1)
        shapes += [
            f'<circle cx="{x}" cy="{y}" r="{radius}" fill="{_MARK}"/>',
            _text(x, y - radius - 4, str(count)),
        ]
    middle = _LEFT + _SIDE / 2
    shapes += [
        _text(middle, 20, "Locators of left-out apps, with their number"),
        _text(middle, _TOP + _SIDE + 40, "Confidence"),
        f'<g transform="rotate(-90)">{_text(-_TOP - _SIDE / 2, 16, "Survived the redesign")}</g>',
    ]
    head = '<svg xmlns="http://www.w3.org/2000/svg" width="410" height="410" font-family="sans-serif">'
    return "\n".join([head, '<rect width="100%" height="100%" fill="#fff"/>', *shapes, "</svg>\n"])


def _at(across: float, up: float) -> tuple[int, int]:
    return round(_LEFT + across * _SIDE), round(_TOP + (1 - up) * _SIDE)


def _text(x: float, y: float, text: str) -> str:
    return f'<text x="{x}" y="{y}" font-size="12" text-anchor="middle">{text}</text>'
