import type { ComponentChildren, VNode } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { useAction } from "../live/use-action.ts";
import { Problem } from "./loaded.tsx";

interface DialogProps {
  title: string;
  confirm: string;
  /** It cannot be undone. */
  isFinal?: boolean;
  request: (fields: FormData) => Promise<unknown>;
  children: ComponentChildren;
}

function Dialog({ title, confirm, isFinal, request, children, onClose }: DialogProps & { onClose: () => void }): VNode {
  const dialog = useRef<HTMLDialogElement>(null);
  const { isBusy, error, perform } = useAction();
  const close = (): void => dialog.current?.close();
  useLayoutEffect(() => dialog.current?.showModal(), []);

  return (
    <dialog ref={dialog} class="card padded" aria-label={title} onClose={onClose}>
      <form
        class="stack"
        onSubmit={(event) => {
          event.preventDefault();
          const fields = new FormData(event.currentTarget);
          perform(() => request(fields).then(close));
        }}
      >
        <h2>{title}</h2>
        {children}
        <Problem error={error} />
        <div class="row end">
          <button type="button" class="button" onClick={close}>
            Back
          </button>
          <button class={`button ${isFinal ? "danger" : "primary"}`} disabled={isBusy}>
            {confirm}
          </button>
        </div>
      </form>
    </dialog>
  );
}

/** A button that asks before it acts. The dialog closes once the gateway has agreed. */
export function DialogButton({ label, ...dialog }: DialogProps & { label: string }): VNode {
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <button type="button" class="button" onClick={() => setOpen(true)}>
        {label}
      </button>
      {isOpen && <Dialog {...dialog} onClose={() => setOpen(false)} />}
    </>
  );
}
