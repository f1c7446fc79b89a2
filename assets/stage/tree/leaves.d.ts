/** What `Drawing` holds for cards alone: see dtlab/stage/panels/tree.py. */
interface Drawing {
  exact: string[];
  share: string[];
  tally: string[];
  brief: string[];
}
