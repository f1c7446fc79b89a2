"""The mistakes that students often make, each worded as a hint that stops short of the answer."""

from dtcore.notes import Note

NATURAL_LOG = Note("natural_log", "You used the natural logarithm. Entropy in bits uses log₂.")
LOG_TEN = Note("log_ten", "You used the logarithm to base 10. Entropy in bits uses log₂.")
LOST_SIGN = Note("lost_sign", "The size is right but the sign is not: this quantity is never negative.")
SQUARES_ONLY = Note("squares_only", "That is the sum of the squared shares. Subtract it from 1.")
USED_GINI = Note("used_gini", "That is what Gini impurity gives. The question asks for another measure.")
USED_ENTROPY = Note("used_entropy", "That is what entropy gives. The question asks for another measure.")
ACCURACY = Note("accuracy", "That is the share of the commonest class. The error rate is the rest.")

UNWEIGHTED = Note(
    "unweighted_children", "You averaged the children equally. Weight each by its share of the rows."
)
SUMMED = Note("summed_children", "You added the children's impurities. Weight each by its share of the rows.")
IMPURITY_FOR_GAIN = Note(
    "impurity_for_gain", "That is the children's weighted impurity. The gain is the node's impurity minus it."
)
NODE_IMPURITY = Note(
    "node_impurity", "That is the node's own impurity. Now subtract the children's weighted impurity."
)

GAIN_FOR_RATIO = Note("gain_for_ratio", "That is the information gain. Divide it by the split information.")
SPLIT_INFORMATION = Note(
    "split_information_for_ratio", "That is the split information. Divide the information gain by it."
)
OVER_CLASS_ENTROPY = Note(
    "over_class_entropy",
    "You divided by the entropy of the classes. Split information is the entropy of the branch sizes.",
)
UPSIDE_DOWN = Note("upside_down", "The ratio is upside down: the gain goes on top.")

LOWEST_GAIN = Note("lowest_gain", "That split has the lowest gain. The best has the highest.")
CLOSE_SECOND = Note(
    "close_second", "That one comes very close to the answer. Compare them as fractions, or to more decimals."
)

EQUAL_GOES_LEFT = Note("equal_goes_left", "A value equal to the threshold passes a ≤ test: it goes left.")
SIDES_SWAPPED = Note("sides_swapped", "You swapped yes and no. When the test holds, the row goes left.")
AXES_SWAPPED = Note("axes_swapped", "The axes are swapped. A test on x1 is a vertical line.")

STRONGEST_LINK = Note("strongest_link", "That node has the largest g(t). The weakest link has the smallest.")
NOT_PER_LEAF = Note("not_per_leaf", "Divide the rise in R by the number of leaves that pruning removes.")
ALL_LEAVES = Note("all_leaves", "Divide by the leaves minus 1: the node itself remains as a leaf.")
UNSHARED_RISK = Note(
    "unshared_risk", "Weight each impurity by the node's share of all the rows, not of the branch's rows."
)

MEAN_FOR_MEDIAN = Note(
    "mean_for_median", "That is the mean. Under absolute error a leaf predicts the median."
)
MEDIAN_FOR_MEAN = Note("median_for_mean", "That is the median. Under squared error a leaf predicts the mean.")
OTHER_LEAF = Note("other_leaf", "That is the other leaf's answer. Check which side the row goes to.")
ALL_ROWS = Note("all_rows", "That uses all the rows. A leaf uses only those that reach it.")
SUM_FOR_MEAN = Note("sum_for_mean", "That is the sum over the leaf's rows. Divide it by their number.")
OTHER_ERROR = Note("other_error", "You mixed up the two errors: MSE squares each distance, and MAE does not.")
ONE_ROW_FEWER = Note("one_row_fewer", "Divide by the number of the leaf's rows, not by one fewer.")


def other_split(place: int) -> Note:
    """`place` keeps the notes of different options apart."""
    return Note("other_split", "That is the gain of one of the splits, but another gains more.", place=place)


def other_link(place: int) -> Note:
    return Note("other_link", "That is g(t{number}), and another node's is smaller.", number=place + 1)
