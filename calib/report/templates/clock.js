// The page is read hours after it was written: say how long ago each time was, and close the races that have gone off.
const HOUR = 3600e3, UNITS = [["day", 48 * HOUR, 24 * HOUR], ["hour", HOUR, HOUR], ["minute", 0, 60e3]];
const words = new Intl.RelativeTimeFormat(document.documentElement.lang);

function tick() {
  for (const time of document.querySelectorAll("time")) {
    const since = Date.now() - Date.parse(time.dateTime), isAhead = since < -5 * 60e3;  // Clocks differ a little.
    const age = isAhead ? -since : Math.max(since, 0);
    const [unit, , length] = UNITS.find(([, from]) => age >= from);
    time.dataset.age = words.format((isAhead ? 1 : -1) * Math.floor(age / length), unit);
    time.classList.toggle("old", isAhead || age >= HOUR);
  }
  for (const race of document.querySelectorAll(".race:not(.gone)")) {
    if (Date.now() >= Date.parse(race.dataset.post)) {
      race.classList.add("gone");
      race.open = false;
    }
  }
  for (const left of document.querySelectorAll("[data-left]")) {
    const races = left.parentElement.nextElementSibling, open = [...races.querySelectorAll(".race:not(.gone) [data-amount]")];
    const total = open.reduce((sum, bet) => sum + Number(bet.dataset.amount), 0).toLocaleString("en");
    left.textContent = races.querySelector(".gone") ? left.dataset.left.replace("{}", total) : "";
  }
}

tick();
setInterval(tick, 10e3);
document.addEventListener("visibilitychange", tick);
