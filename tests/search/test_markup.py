from lexweight.search.engine import without_markup


def test_tags_go_but_inequalities_stay():
    assert without_markup("<span class='match'>M</span> &amp; <i>z</i><br/>") == "M & z"
    assert without_markup("M<Msun in dwarf galaxies at z>2") == "M<Msun in dwarf galaxies at z>2"
