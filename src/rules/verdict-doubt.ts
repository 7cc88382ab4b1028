import { unquoted } from './verdict-reply.ts';

const anyOf = (...patterns: RegExp[]) => new RegExp(patterns.map((pattern) => pattern.source).join('|'), 'i');

/** What must not come straight after the verdict. */
const QUALIFIER = anyOf(
  /^(?:only|but only) (?:if|when|once|after|on|with|for now)\b/,
  /^(?:provided|providing|assuming|presuming|supposing|subject to|contingent|except|however|although|though)\b/,
  /^(?:(?:as|so) long as|depending|but(?! (?:consider|note|see)\b)|or)\b/,
  /^(?:conditional(?:ly)?|provisional(?:ly)?|tentative(?:ly)?|partial(?:ly)?|probably|maybe|perhaps|likely|almost|I (?:guess|think|suppose))(?: on\b| upon\b|[^\w ]|$)/,
  /^pending (?:a|an|the|confirmation|review|verification|ci|fix|fixes|changes)\b|^pending\W*$/,
  /^(?:no|not|false|n\/a|not yet|not really|denied|withheld|not granted)(?:[.,;:!)]| [-–—]|$)/,
  /\?$/,
  /^with (?:\w+ )?(?:conditions?|reservations?|caveats?|required|blocking|blockers?|understanding)\b/,
  /^(?:<|\[|\{)?(?:one sentence|your reason|reason>)/,
  /^\S{1,200}\.(?:test|spec)\.\w+(?: \(.{0,20}\))?$|^[^\s/]+\/\S{1,200}\.\w+$/,
);

/** A sentence that opens so sets a condition, unless it goes on to say what the code now does. */
const OPENS_WITH_CONDITION = /^(?:if|iff|unless|once|when|whenever|after|until|as soon as)\b/i;
const DESCRIBES_CODE = anyOf(
  /\b(?:now|no longer|instead of|correctly|returns|throws|raises)\b/,
  /^(?:when|whenever|after|once) [^,]{1,100}, (?!I\b|we\b|this\b|it is (?:fine|good|ok))/,
  /^(?:when|whenever|after|once) the \w+ \w+s the\b/,
);

/** A condition on the verdict, wherever it stands. An `if` about the code's behaviour is none. */
const CONDITION = anyOf(
  /\b(?:on (?:the )?condition(?! variable)|(?<!\bnow )conditional (?:up)?on|contingent (?:up)?on|with the proviso|but only (?:if|once|after))\b/,
  /\b(?:correct|right|sound|safe|acceptable|fine|works) (?:only )?(?:provided(?! by| in)|assuming|(?:as|so) long as)\b/,
  /\b(?:needs? to|must|has to|have to|should) be (?:fixed|addressed|reverted|corrected|removed|resolved) (?:first\b|(?:before|prior to) (?:merg|ship|land|releas))/,
  /\b(?:but|though|although|however|except)\b[^\n]{0,100}\b(?:(?:must|ha(?:s|ve) to|needs? to) be|I(?: would|'d) (?:want|need|require))\b/,
  /\b(?:on|under) the assumption that\b|, pending (?:\w+ of|review|confirmation)\b/,
  /\b(?:can|may) be merged (?:only )?(?:if|once|after|when)\b/,
  /(?:^|[.\n] ?)(?:before|prior to) merg(?:e|ing), (?:please|fix|remove|add|revert|restore)\b/,
  /[.\n] ?(?:fix|remove|add|revert|restore|address) [^.\n]{1,100} (?:before|prior to) merg(?:e|ing)(?:[.!\n]|$)/,
  /\b(?:conditional|provisional|tentative)(?:ly)? (?:pass|approv)/,
  /\bprovided (?:that|you)\b|(?:[,;(–—.-]|\bbut) ?(?:provided(?! by| in| as| for| via)|providing (?:that|you)|assuming(?! is)|subject to|(?:as|so) long as|pending (?:a|an|the))\b/,
  /\b(?:if|once|after|unless|until|when|as long as) (?:you|the author|the coder|someone) (?:also |first )?(?:fix|add|remove|address|revert|restore|update|confirm|run|handle)/,
  /\b(?:if|once|after|unless|until|provided|assuming|as long as) [^.,;\n]{1,80} (?:is|are|gets?|has been|have been) (?:(?:fixed|addressed|reverted|corrected)(?![\w-])|\w+ first\b)/,
  /(?:(?:[^\w\n] |^|\b(?:looks?|seems?|this is|it is|it's|(?:patch|change|fix) is) )(?:fine|good|ok|okay|acceptable)|\b(?:lgtm|approved?|merge|mergeable|verdict (?:holds|stands))),? (?:only )?(?:if|once|unless|provided|assuming|as long as)\b/,
  /\bI(?: would|'d| will|'ll| can| could) (?:only )?(?:pass|approve)\b[^.\n]{0,40}\b(?:if|once|when|after)\b/,
  /\b(?:must|needs?|has to|have to|required?|should be \w+|please|but)\b[^.\n]{0,100}\bbefore (?:this (?:is|can be) |it (?:is|can be) )?(?:merg|ship|land)\w*(?: this| it)?(?:[.!;)\n]|$)/,
  /\b(?:patch|change|fix|this) (?:is|looks|seems) (?:right|correct|sound)(?:, (?:only )?| only | if and only )if\b/,
  /\b(?:this|verdict|pass|approval) is (?:conditional|provisional|tentative)\b/,
  /\b(?:only (?:holds|stands)|(?:holds|stands) only|(?:this|verdict|pass|approval) (?:only applies|applies only)) (?:if|once|when)\b/,
);

const RETRACTION = anyOf(
  /\b(?:cannot|can't|can not|could not|couldn't|unable to|not able to) (?:\w+ly )?(?:approve|recommend|(?:pass|accept|review|judge|assess|evaluate|verify) (?:(?:this|it)(?! (?!as\b|yet|without|until|patch|change|diff)\w)|the (?:rest of the )?(?:patch|change|diff))|(?:see|read|access|find) (?:the|a|any) (?:diff|patch))\b/,
  /\bI (?:do not|don't|will not|won't|would not|wouldn't) (?:approve|pass|accept)\b/,
  /\bI (?:have not|haven't|did not|didn't) (?:\w+ly )?(?:read|review(?:ed)?|seen?) (?:the|this) (?:diff|patch|change)\b/,
  /\b(?:not|isn't|no longer) (?:a pass\b|approved\b|ready (?:to|for) merg|safe to merge)/,
  /\b(?:do not|don't|(?:should|must) not(?: be)?|shouldn't(?: be)?) merged?(?: this| it| yet| as| until| unless| before|[.!,]|$)/,
  /\b(?:patch|change|so it) (?:(?:should|must) (?:not be (?:accepted|approved)|fail|be rejected)|fails)(?:[.!:\n]|$)/,
  /[.\n] ?rejecting(?: this| it)?(?:[.!\n]|$)/,
  /\bI (?:retract|withdraw|reject|take (?:that|it) back)\b|\b(?:scratch that|just kidding|request(?:ing)? changes|changes requested)\b/,
  /\n\W{0,9}(?:reject(?:ed)?|block(?:ed)?|no pass|not pass)[^\w\n]{0,4}(?:\n|$)/,
  /\bI have no verdict\b|\bthis (?:patch |change )?(?:should|must|has to) (?:fail|be rejected)(?:[.!\n]|$)/,
  /\b(?:this|patch|change) fails (?:the |my |this )?(?:criteri|review)/,
  /\b(?:wait|actually|on second thought),? no\b[,.:!]/,
  /\b(?:verdict|vote|decision)\W{1,6}(?:reject|block|no\b|not\b|unsure|unclear|abstain|needs)/,
  /\b(?:patch|change|diff|fix) (?:does not|doesn't|fails to) (?:\w+ly )?(?:fix|solve|address) the (?:bug|issue|cause|root|problem|item|reported|underlying)\b/,
  /\b(?:no|empty) (?:diff|patch) (?:was|is) (?:provided|included|attached|shown)\b/,
);

const BREAKS_OFF = /(?:[,:;(–—]|(?:^| )-|\b(?:the|an|and|or|but|because|unless|if|although|however|except|which))$/i;

/** Why an approval cannot be taken at its word. `reason` is its first sentence; `tied` means only a comma lies between. */
export function doubtAbout(reason: string, tied: boolean, prose: string[]): string | undefined {
  const said = prose.map(unquoted).join('\n').replaceAll('’', "'").replaceAll('*', '');
  const opening = reason.replaceAll('*', '');
  const opensWithCondition = OPENS_WITH_CONDITION.test(opening) && (tied || !DESCRIBES_CODE.test(opening));
  if (opensWithCondition || QUALIFIER.test(opening) || CONDITION.test(said)) return 'is conditional or qualified';
  return RETRACTION.test(said) ? 'is taken back by the rest of the reply' : undefined;
}

export function breaksOff(lastLine: string): boolean {
  return BREAKS_OFF.test(lastLine.slice(-20));
}
