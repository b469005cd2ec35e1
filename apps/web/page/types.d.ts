// What the server sends and takes, and what the browser remembers.

type Side = "white" | "black";

interface NotedLine {
  moves: string[];
  /** `comments` and `marks` are indexed by the number of the line's own plies before them. */
  comments: string[];
  marks: string[];
  /** Each side line leaves this line after `branch` of this line's plies. */
  variations: (NotedLine & { branch: number })[];
}

interface GameRecord extends NotedLine {
  game: string;
  /** Empty for the usual start. */
  fen: string;
  headers: [string, string][];
  /** The winner is needed only where the moves do not show it. */
  winner: Side | "draw" | "";
}

interface Move {
  move: string;
  /** Empty for a piece that is placed; a pass has neither square. */
  from: string;
  to: string;
  /** The letter of the piece that is placed or promoted to, where there is a choice. */
  piece?: string;
  /** Other squares that stand for the same placement. */
  namesakes?: string[];
  /** For a move off the board: the squares beyond it that the piece has a clear line to. */
  exits?: string[];
}

type PlayedMove = Move & { side: Side; number: number };

interface Ply {
  fen: string;
  mover: Side;
  /** The moves left in this turn, including the next one; 0 if the game does not say. */
  movesLeft: number;
  /** The mover's pieces that may not move now, for a reason that the board does not show. */
  frozen: string[];
  pieces: Record<string, Side>;
  /** The letters of the pieces that are not of the first kind. */
  kinds: Record<string, string>;
  obstacles: string[];
  /** What the board does not show, such as counters. */
  notes: string[];
  legal: Move[];
  /** The move that led here. */
  played?: PlayedMove;
}

interface About {
  name: string;
  title: string;
  credit: string;
  rules: string[];
}

interface BoardLook {
  files: number;
  ranks: number;
  cells: string[];
  hexagons: boolean;
  /** Whether Black sees it from the other side. */
  turns: boolean;
  /** The name of the first kind, and those of all kinds by their letters. */
  piece: string;
  kinds: Record<string, string>;
  obstacle: string;
  /** What to call a move that does not end on another cell. */
  specialMove: string;
}

/** The moves of a `NotedLine`, and of its side lines in their order. */
interface PlayedLine {
  moves: PlayedMove[];
  variations: PlayedLine[];
}

interface View extends PlayedLine {
  game: string;
  about: About;
  board: BoardLook;
  pgn: string;
  /** The game's winner, by the rules or by its record. */
  winner: GameRecord["winner"];
  /** The next two fields describe the line that is shown. */
  plies: Ply[];
  ending: { winner: Side | "draw"; reason: string } | null;
}

/** Chances and proofs are White's; `winsIn` is below 0 if Black wins. */
interface Analysis {
  analyst: string;
  lines: (Move & { chance: number; winsIn: number | null; drawn: boolean; line: string[] })[];
}

type Review = { chance: number; judgement: string; mark: string; best: string }[];

interface Setup {
  nets: { id: string; label: string; game: string }[];
  games: About[];
  levels: string[];
}

interface Opponent {
  id: string;
  level: number;
  label: string;
}

interface Session {
  record: GameRecord;
  /** Why the record was not read to its end, if it was not. */
  fault: string;
  /**
   * True if the record came as a bare position, so that the moves tried from it become its game.
   */
  open: boolean;
  /** The line and the ply that are shown; the ply counts from the start of the game. */
  path: number[];
  ply: number;
  human: Side;
  /** True if the user let chance choose the side. */
  eitherSide: boolean;
  opponent: Opponent;
  analysing: boolean;
  flipped: boolean;
}

interface KeptGame {
  session: Session;
  winner: GameRecord["winner"];
  /** When it was last on the board. */
  time: number;
}

interface ReadGame {
  record: GameRecord;
  fault: string;
  caveats: string[];
}

interface Answers {
  setup: Setup;
  view: View;
  read: ReadGame[];
  move: { move: string };
  analyse: Analysis;
  review: Review;
}
