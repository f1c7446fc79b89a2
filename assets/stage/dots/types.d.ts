// dtlab/stage/panels/dots.py and dtlab/stage/story.py

type CutLine = { along: "x" | "y"; at: PerStep<number>; span: Pair; label: Words; sides: Words[] };
type EarlierCut = { chapter: string; at: number[]; labels: string[] };

interface Curves {
  x: Axis;
  y: Axis;
  places: number[];
  heights: number[][];
  swatches: Swatch[];
  at: PerStep<number>;
  reach: Live<number>;
}

interface DotsSpec extends PanelSpec {
  home: "heaps" | "strip" | "plane" | "tree";
  x: Axis;
  y: Axis;
  points: Points & { x: number[]; y: number[]; swatch: number[]; size: number[] | null };
  present: number[];
  heap_labels: Words[];
  regions: Live<Regions> | null;
  cut: CutLine | null;
  earlier_cut: EarlierCut | null;
  curves: Curves | null;
  drawing: Drawing | null;
  point_leaf: number[];
  terms: string[];
  sent: PerStep<number> | null;
  cover: "plain" | "melon";
  pointing: boolean;
  probe: Probe | null;
}

type Chapter = { name: string; words: Words; scene: Scene; goal: number | null; autoplay: boolean };
type StorySpec = { title: string; chapters: Chapter[]; words: Labels };

/** Where a dot belongs. It gets there by way of the points `via`, if it comes from outside the tree. */
type Spot = { x: number; y: number; radius: number; covered?: boolean; via?: () => Pair[] };

/** A leaf's heap is `columns` dots wide, and stands on `floor` around `x`. */
interface TreePlaces {
  x: number[];
  y: number[];
  columns: number[];
  leaves: number[];
  size: number;
  floor: number;
}
