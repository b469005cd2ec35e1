// What the server sends and takes, and what a tab remembers.

type Side = "white" | "black";

interface GameRecord {
  game: string;
  /** Empty for the usual start. */
  fen: string;
  moves: string[];
  headers: [string, string][];
  /** By the number of plies before them. */
  comments: string[];
  /** Needed only where the moves do not show it. */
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
  /** In this turn, the next one included; 0 if the game does not say. */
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

interface View {
  game: string;
  about: About;
  board: BoardLook;
  pgn: string;
  moves: PlayedMove[];
  /** Each from the start; its first `shared` moves are the game's. */
  variations: { moves: PlayedMove[]; shared: number }[];
  /** These two are of the line that is shown. */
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
  /** Each has all its moves from the start. */
  variations: string[][];
  /** The one that is shown, if not the game. */
  variation: string[] | null;
  /** The one that is shown. */
  ply: number;
  human: Side;
  /** The user has left the side to chance. */
  eitherSide: boolean;
  opponent: Opponent;
  analysing: boolean;
  flipped: boolean;
}

/** The session on the board, and those that Undo and Redo bring back, the nearest last. */
interface Tab {
  session: Session;
  earlier: Session[];
  later: Session[];
}

interface ReadGame {
  record: GameRecord;
  fault: string;
}

interface Answers {
  setup: Setup;
  view: View;
  read: ReadGame[];
  move: { move: string };
  analyse: Analysis;
  review: Review;
}
