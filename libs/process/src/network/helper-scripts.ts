// Node cannot make a socket in another network namespace. But a socket stays in the namespace that it was made in,
// whichever process holds it. So these scripts run in the other namespace, and trade listening sockets with this process.

/** Listens on each address in its argument, hands the socket over, and exits once it is let go. */
export const LISTEN_SCRIPT = `
const { createServer } = require("node:net");
process.on("disconnect", () => process.exit());
JSON.parse(process.argv[1]).forEach((address, index) => {
  const server = createServer().listen(address, () => process.send({ index, pid: process.pid }, server));
  server.on("error", (error) => {
    console.error(error.message);
    process.exit(1);
  });
});
`;

/** Is handed a listening socket, and carries each of its connections to the port in its argument, until it is let go. */
export const RELAY_SCRIPT = `
const { connect } = require("node:net");
process.on("disconnect", () => process.exit());
process.on("message", (_, server) => {
  server.on("connection", (near) => {
    const far = connect(Number(process.argv[1]), "127.0.0.1");
    near.on("error", () => far.destroy()).pipe(far);
    far.on("error", () => near.destroy()).pipe(near);
  });
  process.send("relaying");
});
`;
