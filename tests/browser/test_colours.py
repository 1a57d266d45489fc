"""The entities' colours stay apart for colour-blind readers, as Chromium simulates their sight."""

import base64
import math
from itertools import combinations

import pytest

INKS = [*(f"--entity-{number}" for number in range(1, 6)), "--muted"]
SWATCHES = """inks => {
  document.body.replaceChildren(...inks.map((ink) => {
    const swatch = document.createElement("div");
    Object.assign(swatch.style, { height: "20px", flex: "none", background: `var(${ink})` });
    return swatch;
  }));
}"""
AS_LAB = """async ([png, count]) => {
  const bitmap = await createImageBitmap(new Blob([Uint8Array.from(atob(png), (each) => each.charCodeAt(0))]));
  const canvas = new OffscreenCanvas(bitmap.width, bitmap.height).getContext("2d");
  canvas.drawImage(bitmap, 0, 0);
  return Array.from({ length: count }, (_, row) => {
    const [red, green, blue] = canvas.getImageData(10, 20 * row + 10, 1, 1).data;
    document.body.style.color = `lab(from rgb(${red} ${green} ${blue}) l a b)`;
    return getComputedStyle(document.body).color.match(/-?[\\d.]+/g).map(Number);
  });
}"""


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_no_two_entities_look_alike(page, scheme):
    page.emulate_media(color_scheme=scheme)
    page.goto("/")
    page.evaluate(SWATCHES, INKS)
    session, seen = page.context.new_cdp_session(page), []
    for sight in ("none", "protanopia", "deuteranopia", "tritanopia"):
        session.send("Emulation.setEmulatedVisionDeficiency", {"type": sight})
        colours = page.evaluate(AS_LAB, [base64.b64encode(page.screenshot()).decode(), len(INKS)])
        assert colours not in seen
        seen.append(colours)
        assert min(math.dist(*pair) for pair in combinations(colours, 2)) > 15, sight
