// Stepping. Every position is already in the page; this only picks the one that shows.
const frames = document.querySelectorAll(".frame");
const charts = document.querySelectorAll(".chart");
const [slider, back, next] = ["turn", "back", "next"].map((id) => document.getElementById(id));
let current = frames.length - 1;

function show(wanted) {
  frames[current].hidden = true;
  current = Math.max(0, Math.min(frames.length - 1, wanted));
  frames[current].hidden = false;
  slider.value = current;
  back.disabled = current === 0;
  next.disabled = current === frames.length - 1;
  for (const chart of charts) {
    const x = Number(chart.dataset.left) + chart.dataset.step * current;
    for (const end of ["x1", "x2"]) chart.querySelector(".cursor").setAttribute(end, x);
  }
}

for (const chart of charts) {
  chart.onpointerdown = chart.onpointermove = (event) => {
    if (!event.buttons) return;
    const box = chart.getBoundingClientRect();
    const x = ((event.clientX - box.left) / box.width) * chart.viewBox.baseVal.width;
    show(Math.round((x - chart.dataset.left) / chart.dataset.step));
  };
}
for (const link of document.querySelectorAll("a.turn")) {
  link.onclick = (event) => {
    event.preventDefault();
    show(Number(link.hash.slice(1)));
    document.querySelector(".game").scrollIntoView({ block: "start" });
  };
}
slider.oninput = () => show(Number(slider.value));
back.onclick = () => show(current - 1);
next.onclick = () => show(current + 1);
document.onkeydown = (event) => {
  const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  if (step && event.target !== slider && !event.altKey) show(current + step);
};
slider.parentElement.hidden = false;
show(/^#\d+$/.test(location.hash) ? Number(location.hash.slice(1)) : current);
