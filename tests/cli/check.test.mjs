// rgsd check, on game files and on strips saved in the ways that spreadsheets save them.
import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { test } from "node:test";

import { sampleFiles } from "../support/daemon.mjs";

const GROVE_HASH = "a7fcf31489a6d81556eba4faa7188e438ae47d7476dbc2312fe1ff73c68e9049";
const GROVE = readFileSync("tests/fixtures/game/grove.json", "utf8");
const CLEAN = readFileSync("tests/fixtures/game/grove.csv", "utf8");
const HEADER = "Reel 1,Reel 2,Reel 3\n";

const folder = mkdtempSync(join(tmpdir(), "rgsd-check-"));
process.on("exit", () => rmSync(folder, { recursive: true }));

function check(...paths) {
  const options = { encoding: "utf8", timeout: 60_000 };
  const result = spawnSync(process.env.RGSD, ["check", ...paths], options);
  // A sanitizer exits with 1, just as a refusal does.
  assert.doesNotMatch(result.stderr, /Sanitizer|runtime error:/);
  return result;
}

function checkSaved(csv, game = GROVE) {
  writeFileSync(join(folder, "grove.json"), game);
  writeFileSync(join(folder, "grove.csv"), csv);
  return check(join(folder, "grove.json"));
}

function eachRow(change, csv = CLEAN) {
  return `${csv.trimEnd().split("\n").map(change).join("\n")}\n`;
}

function numbered(first) {
  return eachRow((row, stop) => `${first + stop},${row}`);
}

function plainGame(cols, names) {
  return JSON.stringify({
    format: 1,
    id: "plain",
    grid: { cols, rows: 1 },
    credits: 1,
    symbols: names.map((name) => ({ name })),
    pays: [{ type: "ways", table: { [names[0]]: { 1: 1 } } }],
    reelSets: { main: { csv: "grove.csv" } },
    phases: { base: { reels: "main" } },
  });
}

function assertRefused({ status, stderr }, message) {
  assert.equal(status, 1, stderr);
  assert.match(stderr, message);
}

test("a stored game of format 1 keeps its hash", () => {
  const { status, stdout, stderr } = check("tests/fixtures/game/grove.json");
  assert.equal(stdout, `grove ${GROVE_HASH}\n  grove.csv: reel lengths 7, 6, 8\n`);
  assert.deepEqual([status, stderr], [0, ""]);
});

test("the manual's recipe gives the same hash", () => {
  const game = JSON.parse(GROVE);
  delete game.title;
  const rows = CLEAN.split("\n").map((row) => row.split(","));
  game.reelSets.main = { strips: [0, 1, 2].map((col) => rows.map((r) => r[col]).filter(Boolean)) };
  const sorted = (_, value) =>
    value.constructor === Object
      ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)))
      : value;
  const input = JSON.stringify(game, sorted);
  assert.equal(`${execFileSync("b2sum", ["-l", "256"], { input })}`.slice(0, 64), GROVE_HASH);
});

const SAME = {
  "a header": HEADER + CLEAN,
  "a header of bare numbers": `1,2,3\n${CLEAN}`,
  "a header in words": `Left,Middle,Right\n${CLEAN}`,
  "two header rows": `${HEADER}Symbol,Symbol,Symbol\n${CLEAN}`,
  "a title with commas": `Grove, second draft, final\n\n${HEADER}${CLEAN}`,
  "a title on two lines": `"Grove\n""final""",,\n${CLEAN}`,
  "a title in Latin-1": Buffer.concat([Buffer.from("Vergé\n", "latin1"), Buffer.from(CLEAN)]),
  "stops numbered from 0": numbered(0),
  "stops numbered from 1, past the end": `Stop,${HEADER}${numbered(1)}9,,,\n10,,,\n`,
  "blank rows": `\n,,\n${eachRow((row) => `${row}\n , ,`)}\n\n`,
  "empty columns": eachRow((row) => `,${row.replaceAll(",", ",,")},`),
  "rows of unequal width": CLEAN.replace(",,Früchte", ",,Früchte,,,,"),
  "quotes and padding": CLEAN.replace(/[^,\n]+/g, ' " $&\u00a0" '),
  semicolons: `sep=;\nGrove, final\n${CLEAN.replaceAll(",", ";")}`,
  tabs: (HEADER + CLEAN).replaceAll(",", "\t"),
  "CRLF and a byte-order mark": `\ufeff${CLEAN.replaceAll("\n", "\r\n")}`,
  "CR alone": CLEAN.replaceAll("\n", "\r"),
  "no last line end": CLEAN.trimEnd(),
  "lower case": CLEAN.toLowerCase(),
  "upper case": CLEAN.toUpperCase(),
};

for (const [form, csv] of Object.entries(SAME)) {
  test(`strips with ${form} are the same game`, () => {
    const { stdout, stderr } = checkSaved(csv);
    assert.equal(stdout.split("\n")[0], `grove ${GROVE_HASH}`, stderr);
  });
}

test("every skipped row is printed, with its line", () => {
  const csv = `Grove\n\n\nStop,${HEADER}${numbered(1)}9,,,\n`.replaceAll("\n", "\r\n");
  assert.deepEqual(checkSaved(csv).stdout.trimEnd().split("\n  grove.csv: ").slice(1), [
    'skipped line 1: "Grove"',
    "skipped lines 2 to 3: blank",
    'skipped line 4: "Stop", "Reel 1", "Reel 2", "Reel 3"',
    'skipped line 13: "9"',
    "skipped the column of stop numbers",
    "reel lengths 7, 6, 8",
  ]);
});

const REFUSED = {
  "a first row that is partly symbols": [`FIG,LIEM,FIG\n${CLEAN}`, /line 1: .*partly.*"LIME"\?/],
  "a first row that is all misspelt": [`FIGS,LIEM,MON\n${CLEAN}`, /line 1: .*misspelt stop/],
  "an unknown stop under the header": [`${HEADER}ASH,ELM,YEW\n${CLEAN}`, /line 2: .*misspelt/],
  "an unknown stop with a number": [`0,ASH,ELM,YEW\n${numbered(1)}`, /line 1: .*misspelt/],
  "a row with other separators": [`FIG;LIME;FIG\n${CLEAN}`, /line 1: .*other separators/],
  "reels out of order": [`Reel 2,Reel 1,Reel 3\n${CLEAN}`, /line 1: .*out of order/],
  "a gap": [CLEAN.replace("OAK,MOON", "OAK,"), /line 3: reel 2 has a gap/],
  "a lost row": [numbered(1).replace(/^4,.*\n/m, ""), /line 4: the stop number is "5" where 4/],
  "an unknown symbol": [CLEAN.replace("MOON,OAK", "MOOM,OAK"), /line 5: reel 1 .*mean "MOON"/],
  totals: [`${CLEAN}7,6,8\n`, /line 9: reel 3 has the unknown symbol "8"/],
  "a note": [CLEAN.replace("MOON\n", "MOON,new\n"), /line 4: the file has 4 columns/],
  "a lost reel": [numbered(0).replace(/,[^,\n]*$/gm, ""), /2 columns besides its stop numbers/],
  "half a tall symbol": [CLEAN.replace("OAK,MOON", "FIG,MOON"), /line 2: on reel 1, "OAK" is 2/],
  "an open quote": [`"Grove\n${CLEAN}`, /line 1: a quote/],
  "UTF-16": [Buffer.from(`\ufeff${CLEAN}`, "utf16le"), /save it as CSV in UTF-8/],
  "Latin-1 names": [Buffer.from(CLEAN, "latin1"), /save the file as UTF-8/],
  "loose accents": [CLEAN.normalize("NFD"), /an accent in it is a character of its own/],
  "nothing in them": ["", /no cell that names a symbol/],
  "reels in rows": ["FIG,".repeat(50), /limit of 16 reels/],
  "one stop too many": ["FIG,FIG,FIG\n".repeat(65_537), /65537 stops; the limit is 65536/],
  "far too many stops": ["FIG,FIG,FIG\n".repeat(1e6), /limit of 65536 stops/],
  "too many bytes": ["\n".repeat(2 ** 24 + 1), /limit of 16 MiB/],
};

for (const [fault, [csv, message]] of Object.entries(REFUSED)) {
  test(`strips with ${fault} are refused`, () => {
    const result = checkSaved(csv);
    assertRefused(result, message);
    assert.match(result.stderr, /grove\.json: reelSets\.main\.csv: grove\.csv /);
  });
}

test("names that look like headers or stop numbers are read as stops", () => {
  const lengths = (csv, ...game) => {
    const { stdout, stderr } = checkSaved(csv, plainGame(...game));
    return stdout.match(/reel lengths (.*)/)?.[1] ?? stderr;
  };
  assert.equal(lengths("A,B,C\nC,B,A\n", 3, ["A", "B", "C"]), "2, 2, 2");
  assert.equal(lengths("R1,R2\nH1,H2\n", 2, ["H1", "H2"]), "1, 1");
  assert.equal(lengths("Title\nReel 1\n7\n\nBAR\n", 1, ["7", "BAR"]), "2");
  assert.equal(lengths("1,2,2\n2,1,\n", 2, ["1", "2"]), "2, 1");
  assert.equal(lengths("Reel 1,Reel 2\n1,2\n2,1\n", 2, ["1", "2"]), "2, 2");
  assert.match(lengths("1,2\n2,1\n", 2, ["1", "2"]), /line 1: it may be the reels' numbers/);
  assert.equal(lengths("A,A;B\nB;A,A\n", 2, ["A,A", "B"]), "2, 2");
  assert.equal(lengths("A,A\n".repeat(65_536), 2, ["A"]), "65536, 65536");
});

test("slips in JSON typed by hand are named, and nothing in them reaches the terminal", () => {
  assertRefused(checkSaved(CLEAN, '{"format": 1,\n}'), /line 2.*remove the comma/);
  assertRefused(checkSaved(CLEAN, '{"symbols": [1, ]}'), /remove the comma/);
  assertRefused(checkSaved(CLEAN, '{ // first try\n}'), /JSON has no comments/);
  assertRefused(checkSaved(CLEAN, "\x1b[2J"), /near '\?'\n/);
});

test("what is not a file is refused without waiting", () => {
  const pipe = join(folder, "pipe.json");
  execFileSync("mkfifo", [pipe]);
  assertRefused(check(pipe), /pipe\.json: is a pipe or a device/);
  assertRefused(check(folder), /is a directory/);
  assertRefused(check(join(folder, "none.json")), /none\.json: cannot be read: No such file/);
  assertRefused(checkSaved(CLEAN, GROVE.replace("grove.csv", "pipe.json")), /is a pipe/);
  assertRefused(checkSaved(CLEAN, GROVE.replace("grove.csv", "../x.csv")), /beside the game/);
});

test("all errors of all files are listed, and good files are still reported", () => {
  const bad = join(folder, "bad.json");
  writeFileSync(bad, GROVE.replace('"both"', '"either"').replace('"carry"', '"cary"'));
  writeFileSync(join(folder, "grove.csv"), CLEAN);
  const { status, stdout, stderr } = check(bad, "tests/fixtures/game/grove.json");
  assert.equal(status, 1);
  assert.match(stderr, /^.*pays\[0\]\.direction: .*\n.*cascade\.cary: .*mean "carry"\?\n$/);
  assert.ok(stdout.includes(GROVE_HASH));
  assert.equal(check().status, 2);
});

test("the samples and the manual's first game load with no warning", () => {
  const manual = readFileSync("docs/game-files.md", "utf8");
  const acorn = join(folder, "acorn.json");
  writeFileSync(acorn, manual.match(/```json\n(.*?)```/s)[1]);
  const samples = sampleFiles();
  const { status, stdout, stderr } = check(acorn, ...samples);
  assert.deepEqual([status, stderr], [0, ""]);
  const ids = stdout.match(/^\S+/gm).map((id) => `${id}.json`);
  assert.deepEqual(ids, ["acorn.json", ...samples.map((file) => basename(file))]);
});
