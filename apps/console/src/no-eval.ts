import { z } from "zod";

// zod would try to compile its parsers, which the content security policy forbids. This must run before any schema is made.
z.config({ jitless: true });
