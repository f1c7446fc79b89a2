from urllib.parse import parse_qsl

import pytest

from dtlab.lessons.glossary.controls import sections_with
from dtlab.lessons.glossary.terms import GROUPS
from dtlab.paths import ASSETS
from dtlab.text.prose import read_sections
from tests.harness import checked, components, open_page

TERMS = [term for terms in GROUPS.values() for term in terms]


def links_of(app):
    return [link.proto for link in app.main.get("page_link")]


@pytest.fixture(scope="module")
def links():
    return links_of(open_page("/glossary"))


def test_every_entry_of_the_text_is_listed_once(links):
    sections = [name for name in read_sections("glossary") if name not in {"title", "intro"}]
    assert sorted(sections) == sorted(
        [*(term.section for term in TERMS), *(f"group-{name}" for name in GROUPS)]
    )
    assert len({link.label for link in links}) == len(TERMS)


@pytest.mark.parametrize("place", range(len(TERMS)), ids=[term.section for term in TERMS])
def test_every_link_opens_a_picture_with_its_settings(links, place):
    link = links[place]
    app = open_page(f"/{link.page}?{link.query_string}")
    assert not app.toast, "the link is damaged"
    assert not app.error
    assert components(app, "stage")
    # A setting waits until the page reads it, so a stale id would still be waiting.
    page = app.session_state["dt-store"].page
    assert not page.pending
    assert (
        dict(parse_qsl(link.query_string)).items()
        <= ({"v": "2"} | page.settings | page.data_settings).items()
    )


def test_finding_looks_in_terms_and_meanings():
    app = open_page("/glossary")
    found = [
        link.label for link in links_of(checked(app.text_input(key="find").set_value(" BOOTSTRAP").run()))
    ]
    assert found == [":violet[**Bootstrap sample**]", ":violet[**Bagging**]"]
    assert checked(app.text_input(key="find").set_value("zebra").run()).info


# Where a lesson uses a term, as it writes it there, and the entry that explains it.
LESSONS_TERMS = {
    "en": """
        MSE=squared|mean squared error=squared|RMSE=squared|MAE=absolute|outlier=absolute|
        held-out=held-out|cross-validation=cross-validation|folds=cross-validation|One SE=one-se|
        ccp_alpha=alpha|g(t)=weakest-link|pre-pruning=pruning|Min impurity decrease=limits|children=node|
        leaves=node|Gini gain=gain|error rate=error-rate|split information=ratio|MDL=corrections|
        minimum branch size=corrections|Average-gain filter=corrections|one-hot=one-hot|
        confidence=pessimistic|subtree raising=raising|J48=id3|p-value=p-value|significant=p-value|
        gate=soft|gradient descent=soft|loss=residual|residuals=residual|learning rate=boosting|
        ensemble=ensemble|fidelity=born-again|out-of-bag=out-of-bag|max_features=forest|drift=drift|
        proxy=proxy|recall=precision|F1=precision|R²=accuracy|confusion matrix=confusion|
        permutation importance=importance|Brier score=brier|calibration curve=calibration|smoothing=brier|
        indicator=imputation|learned side=missing|XOR=xor|interaction=xor|extrapolate=extrapolation|
        overfit=overfitting|greedily=greedy|χ²=chaid
    """,
    "zh": """
        MSE=squared|均方误差=squared|留出样本=held-out|交叉验证=cross-validation|一个标准误=one-se|
        子节点=node|最小不纯度下降=limits|基尼增益=gain|错误率=error-rate|分裂信息=ratio|
        阈值代价=corrections|独热编码=one-hot|置信因子=pessimistic|子树提升=raising|p 值=p-value|
        显著=p-value|梯度下降=soft|损失=residual|残差=residual|学习率=boosting|集成模型=ensemble|
        保真度=born-again|袋外=out-of-bag|漂移=drift|代理变量=proxy|查全率=precision|混淆矩阵=confusion|
        置换重要性=importance|Brier 分数=brier|校准曲线=calibration|平滑=brier|指示列=imputation|
        学到的方向=missing|异或=xor|交互特征=xor|外推=extrapolation|过拟合=overfitting|数据泄漏=leak
    """,
}


@pytest.mark.parametrize("language", LESSONS_TERMS)
def test_the_lessons_own_terms_find_their_entries(language):
    lessons = [path for path in (ASSETS / "text" / language).glob("*.md") if path.stem != "glossary"]
    prose = " ".join(" ".join(path.read_text("utf-8") for path in lessons).split()).casefold()
    for term, section in (pair.strip().split("=") for pair in LESSONS_TERMS[language].split("|")):
        assert term.casefold() in prose, f"no lesson says {term}"
        assert section in sections_with(term), term


@pytest.mark.parametrize(
    ("section", "spellings"),
    [
        ("cross-validation", ["cross validation", "Crossvalidation", "cross–validated", "ＣＶ", "k fold"]),
        ("held-out", ["held out", "holdout", "hold out"]),
        ("lookahead", ["look ahead", "look-ahead"]),
        ("p-value", ["p value", "p值"]),
    ],
)
def test_spaces_hyphens_and_endings_do_not_matter(section, spellings):
    assert [each for each in spellings if section not in sections_with(each)] == []


def test_an_abbreviation_is_not_found_inside_other_words():
    assert sections_with("MSE") == {"squared"}
