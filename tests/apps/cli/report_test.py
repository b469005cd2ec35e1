"""The report command."""

import csv
import html
import json
import os
import re
import shutil
import subprocess
import sys
import time
import unittest
import xml.etree.ElementTree as ElementTree
from urllib.parse import unquote

from support import ProgramTest, command, metrics

SETTINGS = {"stop.games": 80, "selfplay.opening_plies": 0}


def titles(page):
    return [html.unescape(title) for title in re.findall(r"<b>Figure \d+\. (.*?)\.</b>", page)]


class Report(ProgramTest):
    def test_a_run_gets_every_figure_each_a_whole_svg_file_and_its_name_stays_text(self):
        run = self.trained("<b>&é", SETTINGS)
        said = self.btzero("report", run, "--nodes=3", "--games=40").stdout
        self.assertEqual(said, f"{run}/report.html\n")
        page = (run / "report.html").read_text()
        self.assertEqual(len(titles(page)), 13)
        self.assertIn("&#60;b&#62;&#38;é", page)
        self.assertNotIn("<b>&", page)
        self.assertNotRegex(page, r'<script|src=|href="(?!data:)|\bnan\b|\binf\b')
        drawings = re.findall(r"<svg.*?</svg>", page)
        files = map(unquote, re.findall(r'href="data:image/svg\+xml,(.*?)"', page))
        self.assertEqual(list(files), drawings)
        for drawing in drawings:
            self.assertGreater(len(ElementTree.fromstring(drawing)), 5)

    def data(self, *arguments):
        self.btzero("report", *arguments, "--out=page.html", "--data=page.csv")
        with (self.folder / "page.csv").open(newline="") as file:
            return list(csv.DictReader(file))

    def test_it_leads_with_which_run_is_stronger_and_which_still_improves(self):
        for name, rate in (("idle", 0), ("=learning", 0.01)):
            config = self.config(
                "run", {"stop.games": 400, "learner.rate": rate, "snapshots.every": 50}
            )
            self.train(config, "--out", f"all/{name}/run")
        rows = self.data("all", "--nodes=4", "--x=games", "--anchor=all/idle/run")
        page = (self.folder / "page.html").read_text()
        lead = page[: page.index("<table")]
        self.assertIn("=learning is stronger than idle.", lead)
        self.assertIn("=learning is still improving.", lead)
        self.assertRegex(lead, r"idle shows no clear late gain.</strong> .* 50.0% of 400 games")
        self.assertIn("Games played, on a logarithmic scale", page)
        self.assertIn("Elo over idle<", page)

        self.assertEqual(
            {row["figure"] for row in rows}, {"Head to head", "Late gain", *titles(page)}
        )
        self.assertEqual(rows[0]["series"], "'=learning against idle")
        self.assertTrue(0 < float(rows[0]["low"]) < float(rows[0]["y"]) < float(rows[0]["high"]))
        last = [row for row in rows if (row["figure"], row["series"]) == ("Strength", "idle")][-1]
        self.assertEqual((last["x"], last["x_unit"], last["y"]), ("400", "games", "0"))

    def test_with_few_games_every_snapshot_is_drawn_and_a_baseline_by_nodes_is_pointed_out(self):
        run = self.trained("run", SETTINGS)
        rows = [
            row for row in self.data(run, "--nodes=200", "--games=2") if row["figure"] == "Strength"
        ]
        self.assertEqual(len(rows), len(list(run.glob("snapshots/*"))))
        page = (self.folder / "page.html").read_text()
        self.assertEqual(re.search(r"<svg.*?</svg>", page)[0].count("<circle"), len(rows) - 1)
        self.assertIn("hollow", page)
        self.assertIn("baseline is limited to 200 nodes", page)
        start = json.loads((run / "starts.jsonl").read_text())
        self.assertIn(f"commit {start['commit']}\n", self.btzero("--version").stdout)
        for field in ("version", "compiler", "libtorch", "processor", "kernels"):
            self.assertTrue(start[field] and start[field] in page, field)

    def test_seeds_share_a_band_and_groups_are_named_by_what_differs(self):
        runs = [
            self.trained(f"{hidden}-{seed}", SETTINGS | {"net.hidden": hidden, "seed": seed})
            for hidden, seed in ((32, 1), (16, 1), (32, 2))
        ]
        # A band needs runs that overlap in time, which such short ones need not on a busy machine.
        for run in runs:
            times = {"startup_seconds": 0}
            lines = (
                json.dumps(line | times | {"seconds": line["generation"]}) for line in metrics(run)
            )
            (run / "metrics.jsonl").write_text("\n".join(lines) + "\n")
        shutil.rmtree(runs[1] / "checkpoints")
        self.btzero("report", *runs, runs[0], "--games=0")
        page = (self.folder / "report.html").read_text()
        self.assertIn("lack of data: Strength", page)
        losses = re.search(r"<svg.*?</svg>", page)[0]
        self.assertEqual(losses.count("<polygon"), 1)
        self.assertIn(">net.hidden=32 (2 seeds)<", losses)
        self.assertIn(">net.hidden=16<", losses)
        self.refused("report", runs[0] / "replay", cause="not a run")
        self.refused("report", runs[0], "--out", runs[0] / "config.yaml", cause=".html")

    def test_a_line_of_metrics_that_is_cut_or_has_an_impossible_generation_is_left_out(self):
        run = self.trained("run", SETTINGS)
        page = run / "report.html"
        self.btzero("report", run, "--games=0")
        clean = page.read_text()
        last = metrics(run)[-1]
        with (run / "metrics.jsonl").open("a") as file:
            for generation in (-1, 1e300):
                print(json.dumps(last | {"generation": generation}), file=file)
            file.write(json.dumps(last | {"seconds": 1e4})[:-9])
        self.btzero("report", run, "--games=0")
        self.assertEqual(page.read_text(), clean)

    def peak_kilobytes(self, *arguments):
        with subprocess.Popen(command(*arguments), stdout=subprocess.DEVNULL) as process:
            _, status, usage = os.wait4(process.pid, 0)
        self.assertEqual(status, 0)
        return usage.ru_maxrss / (1024 if sys.platform == "darwin" else 1)

    def test_a_long_run_takes_little_memory_and_gets_a_small_page(self):
        run = self.trained("run", SETTINGS)
        short = self.peak_kilobytes("report", run, "--games=0")
        line = next(line for line in metrics(run) if "gate" in line) | {"startup_seconds": 0}
        with (run / "metrics.jsonl").open("w") as file:
            for n in range(1, 30_001):
                print(json.dumps(line | {"generation": n, "seconds": n, "games": n}), file=file)
        self.assertLess(self.peak_kilobytes("report", run, "--games=0") - short, 20_000)
        page = (run / "report.html").read_text()
        self.assertLess(len(page), 400_000)
        self.assertIn('"Time">8:20:00<td data-heading="Games">30,000', page)
        self.assertIn("the dots of one in 64", page)

    def test_a_run_that_is_training_and_thins_its_snapshots_is_reported_and_trains_on(self):
        settings = {"stop.games": 0, "checkpoint.seconds": 0, "snapshots.keep": 4}
        run = self.folder / "runs/live"
        training = command("train", self.config("live", settings), "--log-level=warn")
        with subprocess.Popen(training, cwd=self.folder) as trainer:
            try:
                while trainer.poll() is None and not any(run.glob("snapshots/0000[1-9]*")):
                    time.sleep(0.01)
                for _ in range(3):
                    self.btzero("report", run, "--nodes=3", "--games=4")
                    page = (run / "report.html").read_text()
                    self.assertIn("Policy loss", titles(page))
                    self.assertNotIn("not rated", page)
                self.assertIsNone(trainer.poll())
            finally:
                trainer.terminate()


if __name__ == "__main__":
    unittest.main()
