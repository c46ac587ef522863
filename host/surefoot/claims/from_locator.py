"""The claims of a `Locator`."""

from collections.abc import Sequence

from surefoot.claims.from_css import css_step
from surefoot.claims.from_xpath import xpath_step
from surefoot.claims.model import Claims, HasText
from surefoot.claims.selector_steps import SelectorStep, first_of, seen_from
from surefoot.model import locator as queries
from surefoot.model.locator import Locator, Query, is_text_alone
from surefoot.model.lookup import Regex


def claims_of(locator: Locator) -> Claims:
    """Within the element's own frame."""
    return tuple(nested([step_of(each) for each in (*locator.hosts, *locator.scope, locator.target)]).claims)


def nested(steps: Sequence[SelectorStep]) -> SelectorStep:
    """The last element, where each is sought inside the one before."""
    return first_of(steps[::-1], ["around"] * (len(steps) - 1))


def step_of(query: Query) -> SelectorStep:
    step = _bare(query)
    if query.holding and is_text_alone(query.holding):
        step.claims += step_of(query.holding).claims
    elif query.holding:
        step.claims += seen_from([SelectorStep(), step_of(query.holding)], ["inside"])
    return step


def _bare(query: Query) -> SelectorStep:
    step = SelectorStep()
    match query:
        case queries.Css(selector=selector):
            return css_step(selector)
        case queries.XPath(expression=expression):
            return xpath_step(expression)
        case queries.Role(role=role, name=name, exact=exact):
            step.add_role(role)
            if name is not None:
                step.claims.append(has_text(name, "name", exact))
        case queries.Label(text=text, exact=exact):
            step.claims.append(has_text(text, "label", exact))
        case queries.Text(text=text, exact=exact):
            step.claims.append(has_text(text, "text", exact))
        case queries.Caption(attribute=attribute, text=text, exact=exact):
            step.claims.append(has_text(text, f"@{attribute}", exact))
        case (
            queries.TagText(tag=tag, text=text, exact=exact)
            | queries.LabelTarget(tag=tag, text=text, exact=exact)
        ):
            step.tag = tag.strip(queries.ANY_TAG)
            source = "text" if isinstance(query, queries.TagText) else "label"
            step.claims.append(HasText(text, source, "whole" if exact else "part"))
        case queries.ScreenText(text=text):
            step.claims.append(HasText(text))
        case queries.TestId(attribute=attribute, value=value):
            step.add_test_id(attribute, value)
        case queries.Markup(tag=tag, id=id_, classes=classes, attributes=attributes):
            step.tag = tag.strip(queries.ANY_TAG)
            for name in classes:
                step.add_class(name)
            for attribute, value in (*[("id", id_)] * bool(id_), *attributes):
                step.add_attribute(attribute, "=", value)
    return step


def has_text(text: str | Regex, source: str, exact: bool = False) -> HasText:
    """As Playwright compares: a part in any case, unless it is `exact`."""
    if isinstance(text, Regex):
        return HasText(text.source, source, "pattern", text.ignores_case)
    return HasText(text, source, "whole" if exact else "part", ignores_case=not exact)
