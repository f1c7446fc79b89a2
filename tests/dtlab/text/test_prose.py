from dtlab.text.prose import split_sections, without_lab

TEXT = "# Title\n\nLook. <lab>Open\nSettings.</lab> Think.\n\n## more\n\n<lab>Upload a table.</lab>\n"


def test_the_lab_shows_its_own_sentences_without_their_marks():
    sections = split_sections(TEXT)
    assert (sections["intro"], sections["more"]) == ("Look. Open\nSettings. Think.", "Upload a table.")


def test_without_the_lab_they_are_left_out():
    with without_lab():
        sections = split_sections(TEXT)
    assert (sections["intro"].split(), sections["more"]) == (["Look.", "Think."], "")
