"""Whether a value is the one that a case expects."""

import json
import math
from typing import Any


def is_number(value: Any) -> bool:
    return isinstance(value, int | float) and not isinstance(value, bool)


def holds(got: Any, want: Any) -> bool:
    match want:
        case {"near": near, "within": within, **rest} if not rest:
            return is_number(got) and bool(abs(got - near) <= abs(near) * within)
        case {"contains": str(part), **rest} if not rest:
            text = got if isinstance(got, str) else json.dumps(got, ensure_ascii=False)
            return got is not None and part.lower() in text.lower()
        case {"contains": [_, *_] as parts, **rest} if not rest:
            return all(holds(got, {"contains": part}) for part in parts)
        case dict() if want and want.keys() <= {"at_least", "at_most"}:
            return is_number(got) and bool(want.get("at_least", got) <= got <= want.get("at_most", got))
        case dict():
            return isinstance(got, dict) and got.keys() == want.keys() and all(holds(got[k], want[k]) for k in want)
        case list():
            return isinstance(got, list) and len(got) == len(want) and all(map(holds, got, want))
        case bool() | None:
            return got is want
        case int():
            # A producer that counts picoseconds gives fractions, which a whole number leaves open.
            return is_number(got) and bool(abs(got - want) <= 0.5)
        case float():
            return is_number(got) and math.isclose(got, want, rel_tol=1e-12)
    return bool(got == want)
