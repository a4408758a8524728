import { TcpProxy } from "./tcp-proxy.ts";

export interface BusMessage {
  /** A request's name such as `claim`, `claim reply` for its answer, `startable.build`, `stop`, or else the subject. */
  name: string;
  /** With the headers, if it has any. */
  body: string;
  /** Call it twice to repeat the message, later to delay it, or never to drop it. */
  deliver: () => void;
}

/** `PUB subject [reply] size` and `HPUB subject [reply] header-size size`, of NATS's client protocol. */
const PUBLISH = /^(?:PUB (?<plain>.+)|HPUB (?<headed>.+) \d+) (?<size>\d+)$/;
const CRLF = "\r\n";

/** A link to NATS on which the test decides the fate of each message that is published. */
export class BusProxy {
  /** The name of each message that was published, whatever became of it. */
  readonly seen: string[] = [];
  intercept = (message: BusMessage) => message.deliver();
  link!: TcpProxy;
  readonly #requestOfInbox = new Map<string, string>();

  static async before(natsUrl: string) {
    const proxy = new BusProxy();
    proxy.link = await TcpProxy.before(natsUrl, (send) => proxy.#relay(send));
    return proxy;
  }

  /** For the services that are to use it. A reply is known as one only if its request came this way too. */
  get env() {
    return { LANEWAY_NATS_URL: this.link.url };
  }

  count(name: string) {
    return this.seen.filter((each) => each === name).length;
  }

  #relay(send: (bytes: Buffer) => void) {
    let unread = Buffer.alloc(0);
    return (bytes: Buffer) => {
      unread = Buffer.concat([unread, bytes]);
      for (let end = unread.indexOf(CRLF); end >= 0; end = unread.indexOf(CRLF)) {
        const publish = PUBLISH.exec(unread.toString("utf8", 0, end))?.groups;
        const length = end + CRLF.length + (publish ? Number(publish.size) + CRLF.length : 0);
        if (unread.length < length) return;
        const frame = unread.subarray(0, length);
        unread = unread.subarray(length);
        if (publish) this.#published(publish.plain ?? publish.headed!, frame.toString("utf8", end), () => send(frame));
        else send(frame);
      }
    };
  }

  #published(address: string, body: string, deliver: () => void) {
    const [subject = "", inbox] = address.split(" ");
    const answered = this.#requestOfInbox.get(subject);
    const name = answered ? `${answered} reply` : subject.replace(/^laneway\.pool\.[^.]+\.\w+\.(request\.)?/, "");
    if (inbox) this.#requestOfInbox.set(inbox, name);
    this.seen.push(name);
    this.intercept({ name, body, deliver });
  }
}
