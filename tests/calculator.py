"""Reads a printed line of arithmetic as a student with a calculator would."""

import math
import re


def evaluate(expression):
    text = expression.replace("−", "-").replace("×", "*").replace("²", "**2")
    text = re.sub(r"log₂ ?([\d.]+(?:/[\d.]+)?)", r"*log2(\1)", text)
    text = re.sub(r"(^|[-+*(] ?)\*log2", r"\1log2", text)
    text = re.sub(r"\|([^|]+)\|", r"abs(\1)", text)
    return eval(text, {"__builtins__": {}, "log2": math.log2, "abs": abs})


def check_line(line):
    """Assert that "label = expression ≈ result" adds up and is marked truly. Returns the result."""
    *_label, before, expression, after, result = re.split(r" ([=≈]) ", " ".join(str(line).split()))
    value, unit = evaluate(expression), 10.0 ** -len(result.partition(".")[2])
    if after == "=":
        assert before == "=", line
        assert math.isclose(value, float(result), rel_tol=1e-9, abs_tol=1e-11), line
    else:
        assert abs(value - float(result)) <= 0.56 * unit, line
    return float(result)
