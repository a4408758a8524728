import { MINUTE } from "./agenda.ts";
import type { World } from "./world.ts";

/** One message, which arrives never, once or twice, and perhaps minutes late. */
export function send({ agenda, random, weather }: World, arrive: () => void): void {
  if (weather.strikes("lostMessage")) return;
  const copies = weather.strikes("repeatedMessage") ? 2 : 1;
  for (let copy = 0; copy < copies; copy += 1) {
    agenda.after(random.between(1, weather.strikes("lateMessage") ? 3 * MINUTE : 50), arrive);
  }
}

/** A request and its reply, each of which is a message. */
export function exchange<Reply>(world: World, answer: () => Reply, receive: (reply: Reply) => void): void {
  send(world, () => {
    const reply = answer();
    send(world, () => receive(reply));
  });
}
