// The page is read hours after it was written: say how long ago each time was, and close the races that have gone off.
const HOUR = 3600e3, UNITS = [["day", 48 * HOUR, 24 * HOUR], ["hour", HOUR, HOUR], ["minute", 0, 60e3]];
const words = new Intl.RelativeTimeFormat(document.documentElement.lang);

function tick() {
  for (const time of document.querySelectorAll("time")) {
    const age = Math.max(Date.now() - Date.parse(time.dateTime), 0);
    const [unit, , length] = UNITS.find(([, from]) => age >= from);
    time.dataset.age = words.format(-Math.floor(age / length), unit);
    time.classList.toggle("old", age >= HOUR);
  }
  for (const race of document.querySelectorAll(".race:not(.gone)")) {
    if (Date.now() >= Date.parse(race.dataset.post)) {
      race.classList.add("gone");
      race.open = false;
    }
  }
}

tick();
setInterval(tick, 10e3);
document.addEventListener("visibilitychange", tick);
