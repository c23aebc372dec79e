"""What holds of the source as a whole."""

import re
from collections import defaultdict

from logitreport.builds.software import PACKAGE


def test_no_two_public_classes_share_a_name():
    files = defaultdict(list)
    for path in PACKAGE.rglob("*.py"):
        for name in re.findall(r"(?m)^class ([A-Z]\w*)", path.read_text("utf-8")):
            files[name].append(path.relative_to(PACKAGE).as_posix())
    assert files["Spec"] == ["spec/__init__.py"]
    assert {name: paths for name, paths in files.items() if len(paths) > 1} == {}
