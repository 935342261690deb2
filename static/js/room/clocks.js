// Clocks count from when their frame arrived, so a phone's own time of day doesn't matter.

let arrived = performance.now();

function spell(seconds) {
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  const two = (number) => String(number).padStart(2, "0");
  return hours ? `${hours}:${two(minutes)}:${two(seconds % 60)}` : `${minutes}:${two(seconds % 60)}`;
}

function draw() {
  const passed = (performance.now() - arrived) / 1000;
  for (const clock of document.querySelectorAll("[data-clock]")) {
    const [startsIn, allowance, bank] = clock.dataset.clock.split(" ").map(Number);
    const left = Math.min(allowance, startsIn + allowance - passed);
    clock.textContent = spell(Math.max(0, Math.ceil(left > 0 ? left : left + bank)));
    clock.classList.toggle("low", left <= 0 || (left < 6 && !bank));
  }
}

export function restartClocks() {
  arrived = performance.now();
  draw();
}

setInterval(draw, 250);
