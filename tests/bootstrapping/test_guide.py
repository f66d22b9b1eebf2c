import json
import os
import re
import subprocess
import sys
from pathlib import Path

GUIDE = Path(__file__).parents[2] / "docs" / "guide.md"


def test_the_guide_leads_from_seeds_to_a_corpus_and_a_weighted_lexicon(tmp_path):
    steps = "".join(re.findall(r"^```console\n(.*?)^```", GUIDE.read_text("utf-8"), re.MULTILINE | re.DOTALL))
    steps = steps.replace("--engine wikipedia", "--engine starter")
    assert set(re.findall(r"--engine (\w+)", steps)) == {"starter"}
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    subprocess.run(["bash", "-ec", steps], cwd=tmp_path, env=os.environ | {"PATH": path}, check=True)

    for name in re.findall(r"`((?:out|weighted)/.*?)`", GUIDE.read_text("utf-8")):
        assert (tmp_path / name).exists()
    titles = {json.loads(line)["title"] for line in (tmp_path / "out/sky.jsonl").read_bytes().splitlines()}
    assert len(titles) == 100 and {"Comet", "Milky Way", "Supernova"} <= titles
    assert "\nneutron star\t" in (tmp_path / "weighted/sky.terms.tsv").read_text("utf-8").replace(
        "stars\t", "star\t"
    )
