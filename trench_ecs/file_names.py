"""File names that every system can store."""

import re

_FORBIDDEN = re.compile(r'[<>:"/\\|?*\x00-\x1f]')
_DEVICE = re.compile(r"(con|prn|aux|nul|conin\$|conout\$|(com|lpt)[0-9¹²³])(?= *(\.|$))", re.IGNORECASE)


def portable_name(name: str) -> str:
    """The nearest name that Windows neither forbids nor shortens, and that no system hides."""
    name = _FORBIDDEN.sub("_", name).lstrip(".").rstrip(". ") or "_"
    return f"{device[0]}_{name[device.end() :]}" if (device := _DEVICE.match(name)) else name
