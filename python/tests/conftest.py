import pytest


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.addoption("--java-episodes", help="A JSON file of episodes that Java played.")
