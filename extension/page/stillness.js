// An element must stand still for two frames before it is used. They count from when it is found.

/** @type {{ element: WeakRef<Element>, place: string, frames: number } | null} */
let stillness = null;

/** @type {(element: Element) => string} */
const placeOf = (element) => JSON.stringify(boxOf(element));

/** @type {(element: Element) => void} */
function watchStillness(element) {
  const watch = { element: new WeakRef(element), place: placeOf(element), frames: 0 };
  stillness = watch;
  requestAnimationFrame(() => {
    watch.frames++;
    requestAnimationFrame(() => watch.frames++);
  });
}

/** A tab in the background gets no frames. The timer is the unwatched one, as it is no work of the page. */
const nextFrame = () =>
  new Promise((done) => {
    const { later } = watchActivity();
    requestAnimationFrame(done);
    later(done, 100);
  });

/** @type {(element?: Element) => Promise<void>} Less those through which the element has been seen to rest. */
async function twoFrames(element) {
  const watch = stillness;
  stillness = null;
  const hasRested = element && watch?.element.deref() === element && watch.place === placeOf(element);
  for (let frames = hasRested ? watch.frames : 0; frames < 2; frames++) await nextFrame();
}
