ALTER TABLE "healgate"."pulls" ADD COLUMN "conflicted_head" text;--> statement-breakpoint
CREATE INDEX "pulls_open" ON "healgate"."pulls" USING btree ("opened_at") WHERE state = 'open';
