"""The server of the play command, without a browser."""

import http.client
import json
import os
import select
import signal
import socket
import subprocess
import time
import unittest

from support import ProgramTest, command

MOST_SECONDS = 60
RECORD = {
    "game": "breakthrough",
    "fen": "",
    "moves": [],
    "headers": [],
    "comments": [],
    "winner": "",
}


class ServerTest(ProgramTest):
    def started(self, *arguments):
        process = subprocess.Popen(
            command(*arguments, "--log-level=warn"),
            cwd=self.folder,
            stdout=subprocess.PIPE,
            text=True,
        )
        self.enterContext(process)
        self.addCleanup(process.kill)
        return process

    def serve(self, *arguments):
        self.server = self.started("play", "--port=0", *arguments)
        self.host = self.server.stdout.readline().removeprefix("http://").rstrip("/\n")

    def sent(self, path, body=None, headers=None):
        connection = http.client.HTTPConnection(self.host, timeout=MOST_SECONDS)
        self.addCleanup(connection.close)
        text = json.dumps(body) if isinstance(body, dict) else body
        headers = {"Content-Type": "application/json"} | (headers or {})
        connection.request("GET" if body is None else "POST", path, text, headers)
        return connection

    def ask(self, path, body=None, headers=None):
        response = self.sent(path, body, headers).getresponse()
        return response.status, response.read().decode()

    def answer(self, route, body):
        status, text = self.ask(f"/api/{route}", body)
        self.assertEqual(status, 200, text)
        return json.loads(text)


class Play(ServerTest):
    def setUp(self):
        super().setUp()
        self.serve()

    def test_it_answers_only_its_own_page(self):
        self.assertRegex(self.host, r"^127\.0\.0\.1:\d+$")
        self.assertEqual(self.ask("/", headers={"Origin": f"http://{self.host}"})[0], 200)
        for headers in (
            {"Host": "example.invalid"},
            {"Host": "127.0.0.1.example.invalid"},
            {"Origin": "http://example.invalid"},
            {"Origin": "http://127.0.0.1:1"},
            {"Origin": "null"},
        ):
            self.assertEqual(self.ask("/", headers=headers)[0], 403, headers)
            self.assertEqual(self.ask("/api/setup", "", headers)[0], 403, headers)

    def test_it_opens_no_file_that_a_request_names(self):
        run = self.trained("tiny", {"game": "breakthrough"})
        for path in (
            "/tiny.yaml",
            "/../tiny.yaml",
            "/%2e%2e/tiny.yaml",
            f"/{self.folder}/tiny.yaml",
        ):
            self.assertEqual(self.ask(path)[0], 404, path)
        move = {"record": RECORD, "level": 1}
        self.assertEqual(self.ask("/api/move", move | {"opponent": "shipped"})[0], 200)
        self.assertEqual(self.ask("/api/move", move | {"opponent": str(run)})[0], 400)

    def test_a_bad_request_gets_its_cause(self):
        for body, cause in (
            ("{", "parse"),
            ("[" * 100_000, "nested"),
            ({"level": 1}, "record"),
            ({"record": RECORD, "level": 99}, "levels are 1 to"),
            ({"record": RECORD | {"moves": ["a2a4"]}, "level": 1}, "can only go to a3, b3"),
        ):
            status, answer = self.ask("/api/move", body)
            self.assertEqual(status, 400)
            self.assertIn(cause, json.loads(answer)["error"])
        self.assertEqual(self.ask("/api/read", " " * 1_100_000)[0], 413)
        self.assertEqual(self.ask("/api/read", "", {"Content-Encoding": "gzip"})[0], 411)
        self.refused("play", "--port", self.host.split(":")[1], cause="is taken")

    def test_it_answers_while_it_thinks_and_turns_away_too_many_searches(self):
        think = {"record": RECORD, "opponent": "baseline", "level": 7}
        # It finds all the requests waiting, however slowly they were sent.
        self.server.send_signal(signal.SIGSTOP)
        os.waitpid(self.server.pid, os.WUNTRACED)
        moves = [self.sent("/api/move", think) for _ in range(8)]
        view = self.sent("/api/view", {"record": RECORD})
        self.server.send_signal(signal.SIGCONT)
        self.assertEqual(view.getresponse().status, 200)
        self.assertEqual(sorted(move.getresponse().status for move in moves), [200] * 6 + [503] * 2)

    def test_abandoned_requests_hold_up_no_other(self):
        host, port = self.host.split(":")
        head = f"POST /api/view HTTP/1.1\r\nHost: {host}\r\nContent-Length: 100\r\n\r\n{{"
        abandoned = []
        # Silent, cut in the headers, and cut in the body.
        for sent in ("", head[:30], head) * 12:
            abandoned.append(self.enterContext(socket.create_connection((host, port))))
            abandoned[-1].sendall(sent.encode())
        self.assertEqual(len(self.answer("view", {"record": RECORD})["plies"]), 1)
        # Had it waited for any of them, it would have given up on that one by now.
        self.assertEqual(select.select(abandoned, [], [], 0)[0], [])
        for connection in abandoned:
            connection.settimeout(MOST_SECONDS)
            self.assertEqual(connection.recv(1), b"")

    def test_a_search_that_is_hung_up_on_leaves_the_server_sound(self):
        think = json.dumps({"record": RECORD, "opponent": "baseline", "level": 7})
        gone = http.client.HTTPConnection(self.host)
        gone.request("POST", "/api/move", think)
        gone.close()
        for _ in range(2):
            self.assertEqual(self.ask("/api/move", think)[0], 200)

    def test_only_brackets_outside_strings_count_as_nesting(self):
        comment = '\\"' + "[{" * 300 + "\\"
        view = self.answer("view", {"record": RECORD | {"comments": [comment]}})
        self.assertIn(comment, view["pgn"])
        self.assertIn("nested", self.ask("/api/view", '["\\\\",' + "[" * 300)[1])

    def test_the_deepest_side_line_that_is_read_can_be_shown(self):
        text = "1. a2a3" + " (1. b2b3" * 100 + ")" * 100 + " *"
        [game] = self.answer("read", {"game": "breakthrough", "text": text})
        self.assertIn(text, " ".join(self.answer("view", game)["pgn"].split()))
        astray = RECORD | {"variations": [{"branch": 1, "moves": ["a2a3"]}]}
        self.assertIn("begin in its line", self.ask("/api/view", {"record": astray})[1])

    def test_a_fen_may_have_moves_after_it(self):
        fen = "1pp1p/p1p1p/1pp2/P1PPP/1PP2 b"
        for moves in (" moves b3b2 c1b2", " b3b2 c1b2", "\n1... b3-b2 2. c1xb2"):
            [game] = self.answer("read", {"game": "breakthrough", "text": fen + moves})
            record = game["record"]
            self.assertEqual((record["fen"], record["moves"]), (fen, ["b3b2", "c1b2"]), moves)
        for text, cause in ((fen + " b3b5", "not legal"), (fen.replace("1pp2", "9"), "FEN")):
            [game] = self.answer("read", {"game": "breakthrough", "text": text})
            self.assertIn(cause, game["fault"])

    def test_the_baseline_varies_its_opening_but_not_a_win(self):
        def first_moves(game):
            request = {"record": RECORD | {"game": game}, "opponent": "baseline", "level": 6}
            return {self.answer("move", request)["move"] for _ in range(20)}

        self.assertGreater(len(first_moves("breakthrough")), 1)
        self.assertEqual(len(first_moves("breakthrough-3x4-1")), 1)

    def test_a_file_is_decoded_and_an_address_is_no_fen(self):
        text = '[White "Zoë"]\n\n1. a2a3 *'
        for encoding, name in (("utf-8", "Zoë"), ("utf-16", "Zoë"), ("latin-1", "Zo\ufffd")):
            file = text.encode(encoding).decode("latin-1")
            [game] = self.answer("read", {"game": "breakthrough", "file": file})
            self.assertEqual(game["record"]["headers"], [["White", name]], encoding)
            self.assertEqual(game["record"]["moves"], ["a2a3"], encoding)
        text = "https://example.invalid/play/game\n1. a2a3 a7a6"
        games = self.answer("read", {"game": "breakthrough", "text": text})
        self.assertEqual(games[-1]["record"]["moves"], ["a2a3", "a7a6"])


class OwnNet(ServerTest):
    def test_a_run_is_played_while_it_trains(self):
        trainer = self.started("train", self.config("live", {"stop.games": 10**9}))
        run = self.folder / "runs" / "live"
        while not (run / "best.safetensors").exists():
            self.assertIsNone(trainer.poll())
            time.sleep(0.02)
        self.serve("--net", run)

        record = RECORD | {"game": "breakthrough-5x5"}
        offered = set()
        while len(offered) < 3:
            self.assertIsNone(trainer.poll())
            nets = self.answer("setup", {})["nets"]
            self.assertEqual(nets[0]["label"], "live, best net")
            # The newest snapshot, if there is one yet.
            offered.add(nets[1]["id"])
            move = self.answer("move", {"record": record, "opponent": "own", "level": 4})["move"]
            self.answer("review", {"record": record | {"moves": [move]}})
        self.assertIsNone(trainer.poll())

    def test_no_other_net_plays_under_the_name_of_one_that_is_gone(self):
        self.serve("--net", self.trained("second"))
        record = RECORD | {"game": "breakthrough-5x5"}
        request = {"record": record, "opponent": "own", "level": 4}
        self.answer("move", request | {"label": "second, best net"})
        status, text = self.ask("/api/move", request | {"label": "first, best net"})
        self.assertEqual(status, 400)
        self.assertIn("is no longer there", text)


if __name__ == "__main__":
    unittest.main()
