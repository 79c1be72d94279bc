import pytest

from extractor import Affiliation, DateRange
from extractor.resolve.main_job import mark_main_job
from extractor.values.ranks import rank_of


@pytest.mark.parametrize(
    ("roles", "main"),
    [
        (["member"], []),
        (["Member", "Lecturer"], ["Lecturer"]),
        (["Member of Technical Staff"], ["Member of Technical Staff"]),
        (["Fellow"], ["Fellow"]),
        (["Research Intern"], []),
    ],
)
def test_a_bare_membership_is_no_main_job(roles, main):
    jobs = [Affiliation(role=role, rank=rank_of(role)[0], dates=DateRange(ongoing=True)) for role in roles]
    mark_main_job(jobs)
    assert [job.role for job in jobs if job.is_main] == main
