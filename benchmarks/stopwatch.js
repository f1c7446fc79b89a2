// Times the last input before a message to the server, up to the end of the first frame in which the reply
// is complete and every picture is drawn. In a new tab, the input is the navigation.

window.stopwatch = (() => {
  const QUIET_MS = 120;
  const NO_MESSAGE_MS = 2000;
  const TIMEOUT_MS = 120_000;
  const BUSY = `[data-test-script-state]:not([data-test-script-state="notRunning"]), [data-stale="true"],
    [data-testid="stSkeleton"], [class*="st-key-stage-"] .stBidiComponent:not(:has(.dt-stage[data-signature]))`;
  /**
   * @type {{input?: number, sent?: boolean, answered?: boolean, painted?: number | null, frame?: object,
   *   wasBusy?: boolean}}
   */
  let timing = { input: 0 };

  const isBusy = () => document.querySelector(BUSY) || [...document.images].some((image) => !image.complete);

  /** Any activity moves the finish to the end of the next frame. */
  function noteActivity() {
    if (!timing.answered) return;
    timing.painted = null;
    const frame = (timing.frame = {});
    requestAnimationFrame(() =>
      setTimeout(() => frame === timing.frame && (timing.painted = performance.now())),
    );
  }

  function onReply() {
    timing.answered = timing.sent;
    noteActivity();
  }

  const { send } = WebSocket.prototype;
  WebSocket.prototype.send = function (message) {
    timing.sent = true;
    this.addEventListener("message", onReply);
    send.call(this, message);
  };
  for (const type of ["pointerdown", "pointerup", "keydown", "change"])
    addEventListener(type, ({ timeStamp }) => timing.sent || (timing.input = timeStamp), true);
  document.addEventListener("load", noteActivity, true);
  const attributeFilter = ["data-test-script-state", "data-stale", "data-signature", "src"];
  new MutationObserver(noteActivity).observe(document, { subtree: true, attributeFilter });

  return {
    start() {
      timing = {};
    },
    /** Milliseconds, or null if the input sent nothing. */
    async stop() {
      const asked = performance.now();
      for (;;) {
        await new Promise((later) => setTimeout(later, 10));
        const now = performance.now();
        if (timing.painted && isBusy()) timing.wasBusy = true;
        else if (timing.painted && timing.wasBusy) {
          timing.wasBusy = false;
          noteActivity();
        } else if (timing.painted && now - timing.painted > QUIET_MS)
          return timing.painted - (timing.input ?? NaN);
        if (!timing.sent && timing.input !== 0 && now - asked > NO_MESSAGE_MS) return null;
        if (now - asked > TIMEOUT_MS) throw new Error("The page was never painted.");
      }
    },
  };
})();
