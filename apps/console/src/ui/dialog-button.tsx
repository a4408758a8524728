import type { ComponentChildren, VNode } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { useAction } from "../live/use-action.ts";
import { Button, type ButtonLook } from "./button.tsx";
import { Problem } from "./loaded.tsx";

export interface DialogProps {
  title: string;
  confirm: string;
  /** It cannot be undone. */
  isFinal?: boolean;
  request: (fields: FormData) => Promise<unknown>;
  children: ComponentChildren;
}

/** It is open from the start, and closes once the gateway has agreed. */
export function Dialog(props: DialogProps & { onClose: () => void }): VNode {
  const { title, confirm, isFinal, request, children, onClose } = props;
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
          <Button onClick={close}>Back</Button>
          <Button look={isFinal ? "danger" : "primary"} isOff={isBusy}>
            {confirm}
          </Button>
        </div>
      </form>
    </dialog>
  );
}

/** A button that asks before it acts. */
export function DialogButton({ label, look, ...dialog }: DialogProps & { label: string; look?: ButtonLook }): VNode {
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <Button look={look} onClick={() => setOpen(true)}>
        {label}
      </Button>
      {isOpen && <Dialog {...dialog} onClose={() => setOpen(false)} />}
    </>
  );
}
