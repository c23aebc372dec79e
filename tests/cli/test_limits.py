"""The limits that only the data can pass, in a process with 4 GB. tests/spec has the others."""

import sys

import pytest

from tests.project import Project, finish

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="limits the address space")


def cap_memory():
    import resource

    resource.setrlimit(resource.RLIMIT_AS, (4 << 30, 4 << 30))


@pytest.mark.parametrize(
    ("levels", "keys", "limit"),
    [
        (250_000, "formula: y ~ id\nfamily: binary", "the limit is 5,000"),
        (101, "formula: id ~ y\nfamily: nominal", "the limit is 100."),
        (1_001, "formula: y ~ 1\nfamily: binary\nby: id", "the limit of 1,000"),
    ],
    ids=["coefficients", "outcomes", "groups"],
)
def test_a_limit_is_refused_before_the_work_that_it_guards(tmp_path, levels, keys, limit):
    lines = "".join(f"{at % 2},p{at // 4}\n" for at in range(4 * levels))  # or it is an identifier
    project = Project(tmp_path, data="y,id\n" + lines)
    project.write("study.yaml", f"data: rows.csv\n{keys}\n")
    # On a machine with many cores, the threads' own arenas would fill the address space.
    few_arenas = {"MALLOC_ARENA_MAX": "2"}
    ran = finish(project.start("build", "study.yaml", env=few_arenas, preexec_fn=cap_memory))
    assert ran.status == 2
    assert limit in ran.err
    assert not project.report.exists()
