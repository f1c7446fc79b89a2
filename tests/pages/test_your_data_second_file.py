"""The Predict tab's question about percentages, and its workbook."""

import io

from python_calamine import CalamineWorkbook

from tests.downloads import download
from tests.harness import press, reload
from tests.pages.test_your_data import choose, shown, words
from tests.pages.test_your_data_inputs import predicting


def test_the_question_about_percentages_is_asked_kept_and_open_to_change():
    app = predicting("percent-train.csv", "percent-test.csv")
    assert "Does it mean 5%?" in words(app)
    assert not app.dataframe
    app = reload(press(app, "second-percent-True"))
    assert shown(app)["prediction"].tolist() == ["no", "no", "yes"]
    book = CalamineWorkbook.from_filelike(io.BytesIO(download(app, "predictions-xlsx")[1]))
    assert book.get_sheet_by_index(0, load_merged_cells=False).to_python()[1] == [0.05, 10, "no"]
    assert shown(choose(app, "second-percent", "0.05 means 5%"))["prediction"].tolist() == ["yes"] * 3
