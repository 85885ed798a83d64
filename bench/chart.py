"""Draws the main rows as an SVG bar chart. Each pair of bars has a scale of its own."""

from collections.abc import Iterator
from html import escape

from bench.model import Result
from bench.programs import OURS, PEER
from bench.table import duration, time_ratio

_WIDTH = 800
_MARGIN = 20
_BARS_LEFT = 270
_LONGEST_BAR = 340
_BAR_HEIGHT = 14
_HEADER_HEIGHT = 64
_ROW_HEIGHT = 46
_OUR_COLOUR = "#0969da"
_PEER_COLOUR = "#afb8c1"


def chart(results: list[Result]) -> str:
    drawn = [result for result in results if result.row.chart_title]
    height = _HEADER_HEIGHT + _ROW_HEIGHT * len(drawn)
    lines = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{_WIDTH}" height="{height}" viewBox="0 0 {_WIDTH} {height}"'
        ' role="img" font-family="system-ui, sans-serif" font-size="13" fill="#1f2328">',
        f"<title>Time taken by {OURS} and by the {PEER}</title>",
        # A background of its own keeps the chart readable on a dark page.
        f'<rect width="{_WIDTH}" height="{height}" rx="6" fill="#fff"/>',
        _text(_MARGIN, 34, "Median time; shorter is better", 'font-weight="600"'),
        *_bar(_BARS_LEFT, 23, _BAR_HEIGHT, _OUR_COLOUR, OURS),
        *_bar(_BARS_LEFT + 110, 23, _BAR_HEIGHT, _PEER_COLOUR, PEER),
    ]
    for number, result in enumerate(drawn):
        lines += _pair(result, _HEADER_HEIGHT + _ROW_HEIGHT * number)
    return "\n".join([*lines, "</svg>", ""])


def _pair(result: Result, top: int) -> Iterator[str]:
    ours, peer = result.ours.seconds, result.against.seconds
    scale = _LONGEST_BAR / max(ours, peer)
    middle = top + _BAR_HEIGHT + 5
    yield _text(_MARGIN, middle, result.row.chart_title or "")
    yield from _bar(_BARS_LEFT, top, ours * scale, _OUR_COLOUR, duration(ours))
    yield from _bar(_BARS_LEFT, top + _BAR_HEIGHT + 2, peer * scale, _PEER_COLOUR, duration(peer))
    yield _text(_WIDTH - _MARGIN, middle, time_ratio(result), 'font-weight="600" text-anchor="end"')


def _bar(left: int, top: int, length: float, colour: str, caption: str) -> Iterator[str]:
    yield f'<rect x="{left}" y="{top}" width="{length:.1f}" height="{_BAR_HEIGHT}" rx="2" fill="{colour}"/>'
    yield _text(left + length + 6, top + _BAR_HEIGHT - 3, caption, 'font-size="12"')


def _text(x: float, y: int, content: str, attributes: str = "") -> str:
    return f'<text x="{x:.0f}" y="{y}" {attributes}>{escape(content)}</text>'
