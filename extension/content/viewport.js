// Reports the size of the top page. The host makes a step of it only if an action follows.

const viewport = (() => {
  const SETTLING_MS = 200;

  let reported = "";
  let timer = 0;

  function report() {
    clearTimeout(timer);
    const [width, height] = [innerWidth, innerHeight];
    if (window !== window.top || reported === `${width} ${height}` || !(width && height)) return;
    reported = `${width} ${height}`;
    reporting.report({ kind: "resized", width, height });
  }

  return {
    report,
    reportAnew() {
      reported = "";
      report();
    },
    listeners: {
      resize() {
        clearTimeout(timer);
        timer = setTimeout(report, SETTLING_MS);
      },
    },
  };
})();
