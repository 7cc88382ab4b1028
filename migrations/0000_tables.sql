CREATE SCHEMA "healgate";
--> statement-breakpoint
CREATE TABLE "healgate"."advice" (
	"call_id" uuid PRIMARY KEY NOT NULL,
	"verdict" text NOT NULL,
	"failure" text,
	"held_call_id" uuid
);
--> statement-breakpoint
CREATE TABLE "healgate"."calls" (
	"id" uuid PRIMARY KEY NOT NULL,
	"run_id" text NOT NULL,
	"work_id" text NOT NULL,
	"target" text NOT NULL,
	"item" text NOT NULL,
	"role" text NOT NULL,
	"model" text NOT NULL,
	"canonical" text NOT NULL,
	"seq" integer,
	"trigger" text,
	"system_hash" text NOT NULL,
	"prompt_hash" text,
	"reserved_usd" numeric(16, 8) NOT NULL,
	"run_cap_usd" numeric(16, 8) NOT NULL,
	"item_cap_usd" numeric(16, 8) NOT NULL,
	"day_cap_usd" numeric(16, 8) NOT NULL,
	"at" timestamp with time zone DEFAULT clock_timestamp() NOT NULL
);
--> statement-breakpoint
CREATE TABLE "healgate"."settlements" (
	"call_id" uuid PRIMARY KEY NOT NULL,
	"served" text,
	"pin" text NOT NULL,
	"finish" text,
	"failure" text,
	"reply_hash" text NOT NULL,
	"input_tokens" integer NOT NULL,
	"cache_read_tokens" integer NOT NULL,
	"cache_write_tokens" integer NOT NULL,
	"output_tokens" integer NOT NULL,
	"reasoning_tokens" integer NOT NULL,
	"cost_usd" numeric(16, 8) NOT NULL,
	"cost_source" text NOT NULL,
	"ms" integer NOT NULL,
	"at" timestamp with time zone DEFAULT clock_timestamp() NOT NULL
);
--> statement-breakpoint
CREATE TABLE "healgate"."answers" (
	"call_id" uuid PRIMARY KEY NOT NULL,
	"run_id" text NOT NULL,
	"target" text NOT NULL,
	"item" text NOT NULL,
	"base" text NOT NULL,
	"tree" text NOT NULL,
	"round" integer NOT NULL,
	"reviewer" text NOT NULL,
	"vote" text NOT NULL,
	"failure" text,
	"final" boolean NOT NULL,
	"sentence" text NOT NULL,
	"findings" json NOT NULL,
	"served" text,
	"pin" text NOT NULL,
	"at" timestamp with time zone DEFAULT clock_timestamp() NOT NULL
);
--> statement-breakpoint
CREATE TABLE "healgate"."decisions" (
	"run_id" text NOT NULL,
	"round" integer NOT NULL,
	"tree" text NOT NULL,
	"outcome" text NOT NULL,
	"reason" text NOT NULL,
	"message" text NOT NULL,
	"passes" integer NOT NULL,
	"required" integer NOT NULL,
	"draft_reasons" json NOT NULL,
	"at" timestamp with time zone DEFAULT clock_timestamp() NOT NULL,
	CONSTRAINT "decisions_run_id_round_pk" PRIMARY KEY("run_id","round")
);
--> statement-breakpoint
CREATE TABLE "healgate"."findings" (
	"run_id" text NOT NULL,
	"round" integer NOT NULL,
	"rank" integer NOT NULL,
	"member" integer NOT NULL,
	"status" text NOT NULL,
	"status_reason" text,
	"group_severity" text NOT NULL,
	"group_confidence" double precision NOT NULL,
	"finding" json NOT NULL,
	CONSTRAINT "findings_run_id_round_rank_member_pk" PRIMARY KEY("run_id","round","rank","member")
);
--> statement-breakpoint
CREATE TABLE "healgate"."strikes" (
	"work_id" text NOT NULL,
	"request" text NOT NULL,
	"call_id" uuid NOT NULL,
	"struck" json NOT NULL,
	CONSTRAINT "strikes_work_id_request_pk" PRIMARY KEY("work_id","request")
);
--> statement-breakpoint
CREATE TABLE "healgate"."votes" (
	"run_id" text NOT NULL,
	"round" integer NOT NULL,
	"seat" text NOT NULL,
	"canonical" text NOT NULL,
	"vendor" text,
	"vote" text NOT NULL,
	"reason" text NOT NULL,
	"call_id" uuid,
	CONSTRAINT "votes_run_id_round_canonical_pk" PRIMARY KEY("run_id","round","canonical")
);
--> statement-breakpoint
CREATE TABLE "healgate"."usage" (
	"day" date NOT NULL,
	"target" text NOT NULL,
	"model" text NOT NULL,
	"role" text NOT NULL,
	"evaluation" boolean NOT NULL,
	"calls" bigint DEFAULT 0 NOT NULL,
	"settled" bigint DEFAULT 0 NOT NULL,
	"failed" bigint DEFAULT 0 NOT NULL,
	"unknown_price" bigint DEFAULT 0 NOT NULL,
	"input_tokens" bigint DEFAULT 0 NOT NULL,
	"cache_read_tokens" bigint DEFAULT 0 NOT NULL,
	"cache_write_tokens" bigint DEFAULT 0 NOT NULL,
	"output_tokens" bigint DEFAULT 0 NOT NULL,
	"cost_usd" numeric(16, 8) NOT NULL,
	CONSTRAINT "usage_day_target_model_role_evaluation_pk" PRIMARY KEY("day","target","model","role","evaluation")
);
--> statement-breakpoint
CREATE TABLE "healgate"."blobs" (
	"hash" text PRIMARY KEY NOT NULL,
	"body" text NOT NULL,
	"used_on" date DEFAULT current_date NOT NULL
);
--> statement-breakpoint
CREATE TABLE "healgate"."briefs" (
	"run_id" text PRIMARY KEY NOT NULL,
	"work_id" text NOT NULL,
	"fingerprint" text NOT NULL,
	"title" text NOT NULL,
	"text_hash" text NOT NULL,
	"labelled" boolean NOT NULL,
	"branch" text NOT NULL,
	"base" text NOT NULL,
	"baseline_id" uuid NOT NULL,
	"warnings" json NOT NULL,
	"at" timestamp with time zone DEFAULT clock_timestamp() NOT NULL
);
--> statement-breakpoint
CREATE TABLE "healgate"."configs" (
	"id" text PRIMARY KEY NOT NULL,
	"body" json NOT NULL,
	"at" timestamp with time zone DEFAULT clock_timestamp() NOT NULL
);
--> statement-breakpoint
CREATE TABLE "healgate"."deliveries" (
	"work_id" text PRIMARY KEY NOT NULL,
	"run_id" text NOT NULL,
	"tree" text NOT NULL,
	"branch" text NOT NULL,
	"commit" text NOT NULL,
	"message" text NOT NULL,
	"committed_at" timestamp with time zone NOT NULL,
	"draft_reasons" json NOT NULL,
	"parts" json NOT NULL
);
--> statement-breakpoint
CREATE TABLE "healgate"."endings" (
	"run_id" text PRIMARY KEY NOT NULL,
	"outcome" text NOT NULL,
	"reason" text NOT NULL,
	"message" text NOT NULL,
	"cost_usd" numeric(16, 8) NOT NULL,
	"at" timestamp with time zone DEFAULT clock_timestamp() NOT NULL
);
--> statement-breakpoint
CREATE TABLE "healgate"."events" (
	"id" uuid PRIMARY KEY NOT NULL,
	"run_id" text,
	"target" text,
	"kind" text NOT NULL,
	"message" text NOT NULL,
	"actor" text NOT NULL,
	"origin" text NOT NULL,
	"at" timestamp with time zone DEFAULT clock_timestamp() NOT NULL
);
--> statement-breakpoint
CREATE TABLE "healgate"."runs" (
	"id" text PRIMARY KEY NOT NULL,
	"target" text NOT NULL,
	"item" text NOT NULL,
	"issue" integer,
	"task_hash" text,
	"config_id" text NOT NULL,
	"coder" text NOT NULL,
	"trigger" text NOT NULL,
	"dry_run" boolean NOT NULL,
	"workflow_id" text NOT NULL,
	"temporal_run_id" text NOT NULL,
	"started_at" timestamp with time zone NOT NULL
);
--> statement-breakpoint
CREATE TABLE "healgate"."skips" (
	"id" uuid PRIMARY KEY NOT NULL,
	"target" text NOT NULL,
	"item" text,
	"reason" text NOT NULL,
	"message" text NOT NULL,
	"at" timestamp with time zone DEFAULT clock_timestamp() NOT NULL
);
--> statement-breakpoint
CREATE TABLE "healgate"."check_states" (
	"target" text NOT NULL,
	"command" text NOT NULL,
	"seen_green" boolean NOT NULL,
	"red_since" timestamp with time zone,
	CONSTRAINT "check_states_target_command_pk" PRIMARY KEY("target","command")
);
--> statement-breakpoint
CREATE TABLE "healgate"."claims" (
	"target" text NOT NULL,
	"item" text NOT NULL,
	"run_id" text NOT NULL,
	"epochs" jsonb DEFAULT '{}'::jsonb NOT NULL,
	"at" timestamp with time zone DEFAULT clock_timestamp() NOT NULL,
	CONSTRAINT "claims_target_item_pk" PRIMARY KEY("target","item"),
	CONSTRAINT "claims_runId_unique" UNIQUE("run_id")
);
--> statement-breakpoint
CREATE TABLE "healgate"."pauses" (
	"target" text PRIMARY KEY NOT NULL,
	"actor" text NOT NULL,
	"at" timestamp with time zone DEFAULT clock_timestamp() NOT NULL
);
--> statement-breakpoint
CREATE TABLE "healgate"."pulls" (
	"work_id" text PRIMARY KEY NOT NULL,
	"run_id" text NOT NULL,
	"target" text NOT NULL,
	"item" text NOT NULL,
	"number" integer,
	"url" text,
	"state" text NOT NULL,
	"head" text NOT NULL,
	"ci" text NOT NULL,
	"merge_commit" text,
	"opened_at" timestamp with time zone DEFAULT clock_timestamp() NOT NULL,
	"closed_at" timestamp with time zone
);
--> statement-breakpoint
CREATE TABLE "healgate"."readers" (
	"name" text PRIMARY KEY NOT NULL,
	"password" text NOT NULL
);
--> statement-breakpoint
CREATE TABLE "healgate"."requests" (
	"id" uuid PRIMARY KEY NOT NULL,
	"config_id" text NOT NULL,
	"target" text NOT NULL,
	"issue" integer,
	"task_hash" text,
	"dry_run" boolean NOT NULL,
	"actor" text NOT NULL,
	"origin" text NOT NULL,
	"run_id" text
);
--> statement-breakpoint
CREATE TABLE "healgate"."spend" (
	"scope" text PRIMARY KEY NOT NULL,
	"usd" numeric(16, 8) NOT NULL
);
--> statement-breakpoint
CREATE TABLE "healgate"."sweeps" (
	"target" text PRIMARY KEY NOT NULL,
	"reason" text NOT NULL,
	"message" text NOT NULL,
	"base" text,
	"skips" json NOT NULL,
	"waiting_since" timestamp with time zone,
	"at" timestamp with time zone DEFAULT clock_timestamp() NOT NULL
);
--> statement-breakpoint
CREATE TABLE "healgate"."baselines" (
	"id" uuid PRIMARY KEY NOT NULL,
	"target" text NOT NULL,
	"base" text NOT NULL,
	"recipe" text NOT NULL,
	"at" timestamp with time zone DEFAULT clock_timestamp() NOT NULL
);
--> statement-breakpoint
CREATE TABLE "healgate"."checkpoints" (
	"work_id" text NOT NULL,
	"seq" integer NOT NULL,
	"tree" text NOT NULL,
	"patch_hash" text NOT NULL,
	"at" timestamp with time zone DEFAULT clock_timestamp() NOT NULL,
	CONSTRAINT "checkpoints_work_id_seq_pk" PRIMARY KEY("work_id","seq")
);
--> statement-breakpoint
CREATE TABLE "healgate"."checks" (
	"set_id" uuid NOT NULL,
	"position" integer NOT NULL,
	"phase" text NOT NULL,
	"command" text NOT NULL,
	"status" text NOT NULL,
	"exit_code" integer,
	"output_hash" text NOT NULL,
	"ms" integer NOT NULL,
	CONSTRAINT "checks_set_id_position_pk" PRIMARY KEY("set_id","position")
);
--> statement-breakpoint
CREATE TABLE "healgate"."journal" (
	"work_id" text NOT NULL,
	"seq" integer NOT NULL,
	"run_id" text NOT NULL,
	"kind" text NOT NULL,
	"messages_hash" text NOT NULL,
	"call_id" uuid,
	"note" text NOT NULL,
	"at" timestamp with time zone DEFAULT clock_timestamp() NOT NULL,
	CONSTRAINT "journal_work_id_seq_pk" PRIMARY KEY("work_id","seq")
);
--> statement-breakpoint
CREATE TABLE "healgate"."verifications" (
	"id" uuid NOT NULL,
	"work_id" text NOT NULL,
	"tree" text NOT NULL,
	"run_id" text NOT NULL,
	"diff_hash" text NOT NULL,
	"proof" text,
	"proof_how" text NOT NULL,
	"changed_tests" json NOT NULL,
	"unreadable" json NOT NULL,
	"warnings" json NOT NULL,
	"at" timestamp with time zone DEFAULT clock_timestamp() NOT NULL,
	CONSTRAINT "verifications_work_id_tree_pk" PRIMARY KEY("work_id","tree")
);
--> statement-breakpoint
CREATE INDEX "calls_run_id_index" ON "healgate"."calls" USING btree ("run_id");--> statement-breakpoint
CREATE INDEX "calls_work_id_role_index" ON "healgate"."calls" USING btree ("work_id","role");--> statement-breakpoint
CREATE INDEX "calls_item_index" ON "healgate"."calls" USING btree ("item");--> statement-breakpoint
CREATE INDEX "calls_advisor" ON "healgate"."calls" USING btree ("at") WHERE role = 'advisor';--> statement-breakpoint
CREATE INDEX "answers_tree_base_index" ON "healgate"."answers" USING btree ("tree","base");--> statement-breakpoint
CREATE INDEX "answers_run_id_index" ON "healgate"."answers" USING btree ("run_id");--> statement-breakpoint
CREATE INDEX "answers_item_index" ON "healgate"."answers" USING btree ("item");--> statement-breakpoint
CREATE UNIQUE INDEX "answers_one_vote" ON "healgate"."answers" USING btree ("target","item","base","tree","reviewer") WHERE vote <> 'missing';--> statement-breakpoint
CREATE INDEX "blobs_used_on_index" ON "healgate"."blobs" USING btree ("used_on");--> statement-breakpoint
CREATE INDEX "briefs_work_id_index" ON "healgate"."briefs" USING btree ("work_id");--> statement-breakpoint
CREATE INDEX "briefs_baseline_id_index" ON "healgate"."briefs" USING btree ("baseline_id");--> statement-breakpoint
CREATE INDEX "deliveries_run_id_index" ON "healgate"."deliveries" USING btree ("run_id");--> statement-breakpoint
CREATE INDEX "events_run_id_at_index" ON "healgate"."events" USING btree ("run_id","at");--> statement-breakpoint
CREATE INDEX "events_target_at_index" ON "healgate"."events" USING btree ("target","at");--> statement-breakpoint
CREATE INDEX "runs_target_item_started_at_index" ON "healgate"."runs" USING btree ("target","item","started_at");--> statement-breakpoint
CREATE INDEX "runs_item_index" ON "healgate"."runs" USING btree ("item");--> statement-breakpoint
CREATE INDEX "runs_started_at_index" ON "healgate"."runs" USING btree ("started_at");--> statement-breakpoint
CREATE INDEX "skips_target_item_at_index" ON "healgate"."skips" USING btree ("target","item","at");--> statement-breakpoint
CREATE INDEX "skips_item_index" ON "healgate"."skips" USING btree ("item");--> statement-breakpoint
CREATE INDEX "pulls_item_target_index" ON "healgate"."pulls" USING btree ("item","target");--> statement-breakpoint
CREATE INDEX "pulls_run_id_index" ON "healgate"."pulls" USING btree ("run_id");--> statement-breakpoint
CREATE INDEX "pulls_target_state_closed_at_index" ON "healgate"."pulls" USING btree ("target","state","closed_at");--> statement-breakpoint
CREATE INDEX "baselines_target_base_at_index" ON "healgate"."baselines" USING btree ("target","base","at");--> statement-breakpoint
CREATE INDEX "verifications_run_id_index" ON "healgate"."verifications" USING btree ("run_id");