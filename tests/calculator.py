"""Reads a printed line of arithmetic as a student with a calculator would."""

import html
import math
import re
import statistics
from collections import Counter


def evaluate(expression):
    text = expression.replace("−", "-").replace("×", "*").replace("²", "**2")
    text = re.sub(r"log₂ ?([\d.]+(?:/[\d.]+)?)", r"*log2(\1)", text)
    text = re.sub(r"(^|[-+*(] ?)\*log2", r"\1log2", text)
    text = re.sub(r"\|([^|]+)\|", r"abs(\1)", text)
    return eval(text, {"__builtins__": {}, "log2": math.log2, "abs": abs})


def check_line(line):
    """Assert that "label = expression ≈ result" adds up and is marked truly. Returns the result."""
    parts = re.split(r" ([=≈]) ", " ".join(str(line).split()))
    if len(parts) == 3:  # Nothing to work out, as for the median of an odd count.
        return float(parts[-1])
    *_label, before, expression, after, result = parts
    value, unit = evaluate(expression), 10.0 ** -len(result.partition(".")[2])
    if after == "=":
        assert before == "=", line
        assert math.isclose(value, float(result), rel_tol=1e-9, abs_tol=1e-11), line
    else:
        assert abs(value - float(result)) <= 0.56 * unit, line
    return float(result)


def lines_in(document):
    """The lines of arithmetic in an HTML document, as text."""
    lines = re.findall(r'<span class="dt-working">.*?</b></span></span>', document, re.DOTALL)
    return [as_text(line) for line in lines]


def as_text(markup):
    """Stacked fractions become (top)/(bottom) where either has more than one term."""
    untinted = re.sub(r'<span style="[^"]*">([^<]*)</span>', r"\1", markup)

    def flat(found):
        return "/".join(f"({part})" if " " in part else part for part in found.groups())

    flattened = re.sub(
        r'<span class="dt-fraction"><span>([^<]*)</span><i>/</i><span>([^<]*)</span>', flat, untinted
    )
    return html.unescape(re.sub(r"<[^>]+>", "", flattened))


def impurity(criterion, answers):
    """Of a list of classes or numbers, straight from the definitions."""
    if criterion == "squared_error":
        return statistics.pvariance(answers)
    if criterion == "absolute_error":
        middle = statistics.median(answers)
        return statistics.fmean(abs(answer - middle) for answer in answers)
    shares = [count / len(answers) for count in Counter(answers).values()]
    return sum(p * (1 - p) if criterion == "gini" else -p * math.log2(p) for p in shares)


def gain(criterion, answers, goes_left):
    sides = [
        [y for y, left in zip(answers, goes_left, strict=True) if left == side] for side in (True, False)
    ]
    after = sum(len(side) * impurity(criterion, side) for side in sides) / len(answers)
    return impurity(criterion, list(answers)) - after
