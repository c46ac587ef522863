"""Tells a run of random characters from words, abbreviations and technical terms."""

import re

_SHORTEST = 5
_LONG = 16

# Terms that mix letters and digits, and sizes such as 300x250 or 12px.
_TERMS = re.compile(
    r"(?:^|(?<=[a-z]{3}))(?:[Ii]18[Nn]|[Ll]10[Nn]|[Aa]11[Yy]|[Kk]8[Ss]|[BbCcEePp]2[BbCcEePp]|[Ww]3[Cc]|2[Ff][Aa]"
    r"|[23][Dd]|[Hh][1-6]|[Ss]3|[Ee][Cc]2|[Mm][Dd]5|[Mm][Pp][34]|[Ii][Pp][Vv][46]|[Xx]509|[Vv]\d|[Qq][1-4])"
    r"(?=$|[A-Z][a-z]{2}|[a-z]{4})"
    r"|^\d+(?:x|by|to)\d+$|^\d+(?:px|em|rem|pt|ms|st|nd|rd|th|dp)$|^[A-Za-z]\d{1,2}[A-Za-z]\d{1,2}$"
)
_PIECE = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+|\d+")
_ABBREVIATION = re.compile(
    "btn|txt|lbl|ddl|chk|cb|rb|lnk|tbl|frm|pnl|dlg|ctl|ctrl|cmd|cmb|lst|grd|hdr|ftr|hdn|msg|pwd|cfg|src|dst"
    "|img|pdf|csv|xml|html|css|js|svg|png|jpg|http|https|sms|ssl|ssh|tls|ftp|smtp|dns|cdn|sql|db|cvv|cvc|ssn"
    "|faq|qty|qr|jwt|gdpr|crm|cms|rss|rtl|ltr|nbr|pkg|mgr|tmp|std|str|xls|xlsx|php|sdk|vpn"
)
_SHORT_WORD = re.compile("id|ok|to|by|on|in|of|is|my|up|no|go|at|or|as|do|me|us|ui|ip|os|tv|de|la|el|en")
_VOWEL = re.compile("[aeiouy]")
# Spellings that languages written in Latin letters hardly use.
_UNSPELLABLE = re.compile(
    r"q[^uia]|[bcdfghjkmpqstvwz]x|x[bdgjkqrvwz]|[cfghpqvwx]j|j[bcfghjqvwxyz]|[bfghjkpvw][qz]|[cfghjmpw]v"
    r"|v[bcfghkmpqw]|z[cfgjqrx]|[fpv][kw]|[^aeiouy]{6}|^(?:([^aeiouly])\1|[lmnr][^aeiouyh])|uu|yy|iy|ii."
)


def looks_random(token: str) -> bool:
    """Whether most of a run of ASCII letters and digits fails to read as words."""
    if len(token) < _SHORTEST:
        return False
    pieces = _PIECE.findall(_TERMS.sub(" ", token))
    letters = [piece for piece in pieces if not piece.isdigit()]
    if len(pieces) < 2 or not letters:
        return False
    if len(pieces) == 2:
        return _is_random_pair(*pieces)
    # A number at the end is a counter, which has rules of its own.
    judged = pieces[:-1] if pieces[-1].isdigit() else pieces
    readable = sum(len(piece) for piece in letters if _reads_as_word(piece, strict=len(token) >= _LONG))
    return readable * 2 <= sum(map(len, judged))


def _is_random_pair(first: str, second: str) -> bool:
    if second.isdigit() or _reads_as_word(first) or _reads_as_word(second):
        return False
    # An abbreviation in capitals after a short prefix is common in written names.
    return not second.isupper() or bool(_UNSPELLABLE.search(second.lower()))


def _reads_as_word(piece: str, *, strict: bool = False) -> bool:
    word = piece.lower()
    if _ABBREVIATION.fullmatch(word) or _SHORT_WORD.fullmatch(word):
        return True
    if len(word) < 3 or not _VOWEL.search(word):
        return False
    if strict and piece.isupper() and len(word) > 5:
        return False
    # Long compounds join words at odd letters: "checkbox" and "textbox" have one such joint.
    return len(_UNSPELLABLE.findall(word)) <= (len(word) >= 8)
