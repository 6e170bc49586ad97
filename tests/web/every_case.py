from tests.web import crawl_cases, roll_under_cases  # noqa: F401 (defining a case registers it)
from tests.web.cases import CASES

__all__ = ["CASES"]
