import { Controller } from "@nestjs/common";
import { Handles } from "../http/handles.ts";
import { openApiDocument } from "./openapi-document.ts";

@Controller()
export class OpenApiController {
  #document: Record<string, unknown> | undefined;

  @Handles("getOpenApi")
  document(): Record<string, unknown> {
    return (this.#document ??= openApiDocument());
  }
}
