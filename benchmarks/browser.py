"""Opening a page and interacting with it, in Chromium. Times are medians, and peers alternate with us."""

import json
import re
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

import pandas as pd
import plotly.express
from playwright.sync_api import sync_playwright
from sklearn.decomposition import PCA

from benchmarks.building import BASELINE, IRIS, build, script, wine_table
from benchmarks.reading import write_table
from site_builder.resources import CONTENT
from tests.chromium import chromium_path
from tests.making import each_view

RUNS = 7
# Milliseconds from the start of navigation until a condition holds, checked by the page itself.
WHEN = """new Promise((resolve) => {
  const check = () => (%s) ? Promise.resolve(%s).then(() => resolve(performance.now())) : setTimeout(check, 1);
  check();
})"""
OURS_DRAWN = WHEN % ("window.explainer", "explainer.ready")
BASELINE_DRAWN = WHEN % ("window.view", "0")
PLOTLY_DRAWN = WHEN % ("window.drawn", "0")

# Each step gets a frame of its own, so that none pays for the one before.
TIMED = """async (steps) => {
  const times = [];
  for (let step = 0; step < steps; step++) {
    await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
    %s
    times.push(performance.now() - start);
  }
  return times.sort((a, b) => a - b)[times.length >> 1];
}"""
TICK = """const boxes = document.querySelectorAll(".switches input"), box = boxes[(step >> 1) % boxes.length];
    const start = performance.now(); box.click(); await explainer.select({});"""
BASELINE_TICK = """const mask = 1023 ^ (step % 2 ? 0 : 1 << ((step >> 1) % 10));
    const start = performance.now(); await view.signal("subset", mask).runAsync();"""


def open_page(browser, address, drawn=OURS_DRAWN):
    page = browser.new_page(viewport={"width": 1366, "height": 768})
    page.add_init_script(f"window.opened = {drawn}")
    page.goto(address)
    return page, page.evaluate("window.opened")


def opening_times(browser, *contenders):
    times = [[] for _ in contenders]
    for _ in range(RUNS):
        for found, contender in zip(times, contenders, strict=True):
            page, milliseconds = open_page(browser, *contender)
            found.append(milliseconds)
            page.close()
    return [median(found) for found in times]


def explore(path):
    return f"{path.as_uri()}#explore"


def metric(session, name):
    return next(each["value"] for each in session.send("Performance.getMetrics")["metrics"] if each["name"] == name)


def pointer_rows(browser, name, path):
    page, _ = open_page(browser, explore(path))
    box = page.locator(".probed .overlay").first.bounding_box()
    session = page.context.new_cdp_session(page)
    session.send("Performance.enable")

    def sweep():
        for step in range(120):
            page.mouse.move(box["x"] + box["width"] * step / 120, box["y"] + box["height"] * (0.3 + step % 40 / 100))

    before = metric(session, "ScriptDuration")
    sweep()
    yield f"script in a pointer move, {name}", 4, (metric(session, "ScriptDuration") - before) * 1000 / 120, "ms", 1
    session.send("Emulation.setCPUThrottlingRate", {"rate": 4})
    page.evaluate("window.ticks = []; (function note(now) { ticks.push(now); requestAnimationFrame(note); })(0)")
    gaps = []
    for _ in range(5):
        page.evaluate("ticks.length = 0")
        sweep()
        gaps.append(page.evaluate("(ticks.at(-1) - ticks[0]) / (ticks.length - 1)"))
    # 60 frames a second, less the odd frame that the machine drops on its own.
    yield f"mean frame while pointing, CPU slowed 4×, {name}", 1000 / 60, median(gaps), "ms", 1.05
    page.close()


def memory_row(browser, path):
    page, _ = open_page(browser, explore(path))
    session = page.context.new_cdp_session(page)
    session.send("Performance.enable")
    sizes = []
    # The first thousand also compile code and fill the page's caches.
    for _ in range(2):
        page.evaluate(f"async () => {{ for (let step = 0; step < 1000; step++) {{ {TICK} }} }}")
        session.send("HeapProfiler.collectGarbage")
        sizes.append(metric(session, "JSHeapUsedSize") / 1e6)
    page.close()
    return "heap after 2,000 selection changes, against 1,000", *sizes, "MB", 1.05


def first_view_row(browser, site):
    page, loaded = browser.new_page(), set()
    page.on("request", lambda request: loaded.add(request.url.partition("#")[0]))
    page.goto((site / "index.html").as_uri())
    page.evaluate("explainer.ready")
    page.close()
    size = sum(path.stat().st_size for path in site.rglob("*") if path.as_uri() in loaded)
    return "wine-13 as a site: the first view loads", 1.5, size / 1e6, "MB", 1


def preview_row(browser, folder):
    lesson = shutil.copytree(CONTENT / "wine", folder / "edited")
    command = [sys.executable, "-m", "site_builder", "serve", lesson, "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            address = re.search(r"http://127[.\d:]+/", server.stdout.readline())[0]
            server.stdout.readline()  # the first build's account
            page, _ = open_page(browser, address)
            text, times = (lesson / "slides.md").read_text(encoding="utf-8"), []
            for edit in range(RUNS):
                page.wait_for_timeout(700)
                start = time.perf_counter()
                (lesson / "slides.md").write_text(text.replace("## ", f"## Edit {edit} ", 1), encoding="utf-8")
                page.wait_for_selector(f".slide.current h2:has-text('Edit {edit}')")
                times.append(time.perf_counter() - start)
            page.close()
        finally:
            server.terminate()
    return "serve: from saving a text edit to seeing it, wine", 1, median(times), "s", 1


def slowest_slide_row(browser, path):
    """The selection changes from a script, since not every slide shows its checkboxes."""
    page, _ = open_page(browser, explore(path))
    names = page.evaluate("window.names = explainer.current().features")
    change = """const features = names.filter((_, index) => step % 2 || index !== (step >> 1) % names.length);
    const start = performance.now(); await explainer.select({ features });"""
    times = {slide: page.evaluate(TIMED % change, 2 * len(names)) for slide in each_view(page)}
    page.close()
    slowest = max(times, key=times.get)
    return f"changing the subset on wine's slowest slide (#{slowest})", 50, times[slowest], "ms", 1


def rows():
    with tempfile.TemporaryDirectory() as name, sync_playwright() as playwright:
        folder, browser = Path(name), playwright.chromium.launch(executable_path=chromium_path())
        peer, course = folder / "peer.html", folder / "course"
        pages = {name: folder / f"{name}.html" for name in ("iris", "wine-10", "100,000 rows", "20,000 columns")}

        wine = wine_table(folder, 10)
        for name, source, table, label, target in (
            ("iris", IRIS, IRIS / "iris.csv", "species", 1.25),
            ("wine-10", wine, wine, "cultivar", 0.4),
        ):
            build(source, pages[name], repeats=1)
            script(BASELINE, table, label, peer, repeats=1)
            times = opening_times(browser, (peer.as_uri(), BASELINE_DRAWN), (explore(pages[name]),))
            yield f"opening #explore, {name}", *times, "ms", target
        theirs, _ = open_page(browser, peer.as_uri(), BASELINE_DRAWN)
        ours, _ = open_page(browser, explore(pages["wine-10"]))
        for motion, name in ("no-preference", "changing the subset"), ("reduce", "the same with reduced motion"):
            ours.emulate_media(reduced_motion=motion)
            turns = [(theirs.evaluate(TIMED % BASELINE_TICK, 40), ours.evaluate(TIMED % TICK, 40)) for _ in range(5)]
            yield f"{name}, wine-10", *map(median, zip(*turns, strict=True)), "ms", 0.5
        theirs.close()
        ours.close()

        long = write_table(folder / "long.csv", 100_000, 10)
        build(long, pages["100,000 rows"], repeats=1)
        frame = pd.read_csv(long)
        x, y = PCA(2).fit_transform(frame.drop(columns="group")).T
        plotly.express.scatter(x=x, y=y, color=frame["group"]).write_html(peer, post_script="window.drawn = true")
        times = opening_times(browser, (peer.as_uri(), PLOTLY_DRAWN), (explore(pages["100,000 rows"]),))
        yield "opening #explore, 100,000 rows, against one Plotly scatter plot", *times, "ms", 0.33

        build(CONTENT, course, repeats=1)
        for results in sorted(course.glob("*/results.json")):
            page, _ = open_page(browser, explore(results.with_name("index.html")))
            time_taken = median(page.evaluate(TIMED % TICK, 40) for _ in range(5))
            size = f"{json.loads(results.read_bytes())['rows']:,} rows"
            yield f"changing the subset, {results.parent.name} ({size})", 16, time_taken, "ms", 1
            page.close()

        yield slowest_slide_row(browser, course / "wine" / "index.html")
        yield preview_row(browser, folder)

        build(write_table(folder / "wide.csv", 200, 20_000), pages["20,000 columns"], repeats=1)
        for name, path in pages.items():
            yield from pointer_rows(browser, name, path)
        yield memory_row(browser, pages["wine-10"])
        build(wine_table(folder, 13), folder / "wine", repeats=1)
        yield first_view_row(browser, folder / "wine")
