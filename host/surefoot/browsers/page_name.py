"""Reads what tells one page of an application from another."""

ADDRESS_AND_HEADING = """() => [
  location.href,
  [...document.querySelectorAll("h1, h2")].find((each) => each.getClientRects().length)?.innerText ?? "",
]"""
