import { h, svg, when } from "./dom.js";

const [WIDTH, HEIGHT] = [300, 96];

/**
 * A column for each bucket, with its series stacked. A series is [name, colour, value of a bucket's totals]; the value is
 * undefined where there is nothing to show. `top` fixes the scale. With `choose`, each column that has answers is a button, which hands over its span of time.
 */
export function chart(title, headline, buckets, series, format, top, choose) {
  const stacks = buckets.map(({ totals }) => series.map(([, , value]) => value(totals) || 0));
  const most = top ?? Math.max(...stacks.map((stack) => stack.reduce((a, b) => a + b)));
  const width = WIDTH / buckets.length;
  const columns = stacks.map((stack, at) => {
    let y = HEIGHT;
    return stack.map((value, i) => {
      const height = (HEIGHT * value) / (most || 1);
      y -= height;
      return value > 0 && svg("rect", { class: series[i][1], x: at * width + 1, y, width: width - 2, height },
        svg("title", null, `${when(buckets[at].start)}: ${series[i][0]} ${format(value)}`));
    });
  });
  const span = new Date(buckets[1].start) - new Date(buckets[0].start);
  const buttons = buckets.map(({ start, totals }, at) => {
    const onclick = () => choose({ from: start, to: new Date(new Date(start).getTime() + span).toISOString() });
    const label = `${when(start)}: ${stacks[at].map((value, i) => `${series[i][0]} ${format(value)}`).join(", ")}`;
    return choose && totals.answers > 0 &&
      svg("rect", { class: "column", x: at * width, y: 0, width, height: HEIGHT, role: "button", tabindex: 0, "aria-label": label, onclick, onkeydown: ({ key }) => key === "Enter" && onclick() }, svg("title", null, label));
  });
  const lines = [0.5, HEIGHT / 2, HEIGHT - 0.5].map((y) => svg("path", { class: "rule", d: `M0 ${y}H${WIDTH}` }));
  return h("figure.card.chart", null,
    h("figcaption", null, h("span.soft", null, title), h("b", null, headline)),
    h("small.soft", null, most ? format(most) : "None"),
    svg("svg", { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: choose ? "group" : "img", "aria-label": `${title} over time: ${headline}` }, lines, columns, buttons),
    h("small.soft.axis", null, h("span", null, when(buckets[0].start)), h("span", null, "now")),
    series.length > 1 && h("ul.legend", null, series.map(([name, colour]) => h(`li.${colour}`, null, name))));
}
