"""The guard's CPU time in process, on scripts of growing length: `python -m benchmarks.guard`."""

import statistics
import time
from collections.abc import Iterator
from itertools import count

from surefoot.guard.judging import judge
from surefoot.source.scripts import parse_script
from surefoot.source.scripts.languages import Language

RUNS = {200: 41, 2_000: 5, 20_000: 1}
TESTS: dict[Language, str] = {
    "python": """def test_order_@N(page):
    page.goto("/orders/@N")
    name = page.get_by_label("Name @N")
    name.fill("Ann")
    page.fill("#email-@N", "ann@shop.test")
    page.locator("#save-@N").click()
    page.get_by_role("button", name="Pay @N").click()
    expect(page.get_by_test_id("total-@N")).to_have_text("12.00")

""",
    "typescript": """test('order @N', async ({ page }) => {
  await page.goto('/orders/@N');
  const name = page.getByLabel('Name @N');
  await name.fill('Ann');
  await page.fill('#email-@N', 'ann@shop.test');
  await page.locator('#save-@N').click();
  await page.getByRole('button', { name: 'Pay @N' }).click();
  await expect(page.getByTestId('total-@N')).toHaveText('12.00');
});
""",
}
LINES_PER_TEST = 10


def guard_once(language: Language, numbers: Iterator[int], lines: int, *, valid: bool) -> tuple[float, float]:
    """Seconds to read both scripts, and to judge them. Every run has locators of its own, so that no
    cache is warm.
    """
    chosen = [next(numbers) for _ in range(lines // LINES_PER_TEST)]
    original = "".join(TESTS[language].replace("@N", str(number)) + "\n" for number in chosen)
    broken = f"#save-{chosen[len(chosen) // 2]}"
    repaired = original.replace(broken, "#store")
    if not valid:
        repaired = repaired.replace("#email", "#mail")
    error = f'TimeoutError: Timeout 500ms exceeded.\nCall log:\n  - waiting for locator("{broken}")\n'
    start = time.process_time()
    scripts = parse_script(original, language), parse_script(repaired, language)
    read = time.process_time()
    verdict = judge(*scripts, error, strict=True)
    spent = read - start, time.process_time() - read
    if verdict.accepted != valid:
        raise SystemExit(f"Wrong verdict: {verdict}")
    return spent


def main() -> None:
    numbers = count(100_000)
    print(f"{'':<22}{'lines':>7}{'read ms':>10}{'judge ms':>10}{'total ms':>10}{'per line, to 200':>18}")
    for language in TESTS:
        for valid in (True, False):
            first = 0.0
            for lines, times in RUNS.items():
                runs = [guard_once(language, numbers, lines, valid=valid) for _ in range(times)]
                read, judged = (statistics.median(part) * 1000 for part in zip(*runs, strict=True))
                spent = read + judged
                first = first or spent / lines
                growth = spent / lines / first
                case = f"{language}, {'accepted' if valid else 'rejected'}"
                print(f"{case:<22}{lines:>7}{read:>10.1f}{judged:>10.1f}{spent:>10.1f}{growth:>18.2f}")


if __name__ == "__main__":
    main()
