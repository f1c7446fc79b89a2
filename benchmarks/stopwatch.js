// Times the last input before a message to the server, up to the end of the first frame in which the reply
// is complete and every picture is drawn. In a new tab, the input is the navigation.

window.stopwatch = (() => {
  const CALM_MS = 120;
  const NO_MESSAGE_MS = 2000;
  const PATIENCE_MS = 120_000;
  const BUSY = `[data-test-script-state]:not([data-test-script-state="notRunning"]), [data-stale="true"],
    [data-testid="stSkeleton"], [class*="st-key-stage-"] .stBidiComponent:not(:has(.dt-stage[data-signature]))`;
  let lap = { input: 0 };

  const isBusy = () => document.querySelector(BUSY) || [...document.images].some((image) => !image.complete);

  /** Any sign of life moves the finish to the end of the next frame. */
  function stir() {
    if (!lap.answered) return;
    lap.painted = null;
    const frame = (lap.frame = {});
    requestAnimationFrame(() => setTimeout(() => frame === lap.frame && (lap.painted = performance.now())));
  }

  function heard() {
    lap.answered = lap.sent;
    stir();
  }

  const { send } = WebSocket.prototype;
  WebSocket.prototype.send = function (message) {
    lap.sent = true;
    this.addEventListener("message", heard);
    send.call(this, message);
  };
  for (const type of ["pointerdown", "pointerup", "keydown", "change"])
    addEventListener(type, ({ timeStamp }) => lap.sent || (lap.input = timeStamp), true);
  document.addEventListener("load", stir, true);
  const attributeFilter = ["data-test-script-state", "data-stale", "data-signature", "src"];
  new MutationObserver(stir).observe(document, { subtree: true, attributeFilter });

  return {
    start() {
      lap = {};
    },
    /** Milliseconds, or null if the input sent nothing. */
    async stop() {
      const asked = performance.now();
      for (;;) {
        await new Promise((later) => setTimeout(later, 10));
        const now = performance.now();
        if (lap.painted && isBusy()) lap.wasBusy = true;
        else if (lap.painted && lap.wasBusy) ((lap.wasBusy = false), stir());
        else if (lap.painted && now - lap.painted > CALM_MS) return lap.painted - lap.input;
        if (!lap.sent && lap.input !== 0 && now - asked > NO_MESSAGE_MS) return null;
        if (now - asked > PATIENCE_MS) throw new Error("The page was never painted.");
      }
    },
  };
})();
