"""Everything that a project can tune. The defaults stand here and nowhere else."""

from msgspec import Struct

from surefoot.model.locator import DEFAULT_TEST_ID


class StrategyWeights(Struct, frozen=True):
    """Where each strategy's score starts, from 0 to 1."""

    cdp_semantic: float = 0.95
    cdp_power: float = 0.90
    dom_selector: float = 0.85
    evidence_scoring: float = 0.80
    css_selector: float = 0.75
    vision_ocr: float = 0.70
    coordinates: float = 0.60


class Bonuses(Struct, frozen=True):
    test_id: float = 0.10
    stable_id: float = 0.05
    accessible_name: float = 0.10
    """For a selector that matches on the accessible name. A role's weight already counts its name."""


class Penalties(Struct, frozen=True):
    generated: float = 0.30
    positional: float = 0.15
    complex: float = 0.10


class FactorWeights(Struct, frozen=True):
    """The most that each factor gives to the four-factor score. They add up to 100."""

    uniqueness: float = 40
    stability: float = 35
    type: float = 15
    patterns: float = 10


class ProjectPatterns(Struct, frozen=True):
    """Regular expressions that overrule the built-in detector. A stable one beats a generated one."""

    generated: tuple[str, ...] = ()
    stable: tuple[str, ...] = ()


class Search(Struct, frozen=True):
    """Finding from words: the model, and the weights of a match's three parts."""

    model: str = "Xenova/all-MiniLM-L6-v2"
    semantic: float = 1.0
    heuristic: float = 0.5
    history: float = 0.2


class Settings(Struct, frozen=True, cache_hash=True):
    strategy_weights: StrategyWeights = StrategyWeights()
    bonuses: Bonuses = Bonuses()
    penalties: Penalties = Penalties()
    factor_weights: FactorWeights = FactorWeights()
    test_id_attributes: tuple[str, ...] = ("data-testid", "data-test-id", "data-test", "data-qa", "data-cy")
    patterns: ProjectPatterns = ProjectPatterns()
    search: Search = Search()
    suggest_only: bool = False
    """Nothing is healed: what would have been is only suggested."""
    playwright_test_id_attribute: str = DEFAULT_TEST_ID
    """Playwright's own `testIdAttribute`."""
