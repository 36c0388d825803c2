/** What stands in Watch's place while the farm will not be read. */
import { messageOf, type Problem as Refusal } from "@krechy/shared";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { wantsToken } from "../farm/connection.ts";
import { signIn, TokenField } from "../farm/requests.tsx";
import { words } from "../language/language.ts";
import { Button, onSubmit, Problem, Section } from "../ui/controls.tsx";

export function SignIn({ refusal }: { refusal: Refusal }): JSX.Element {
  const [token, setToken] = useState("");
  const [problem, setProblem] = useState<string>();
  if (!wantsToken.value)
    return <Problem>{words.farm.refused(words.farm.problem(refusal, words.files.explain))}</Problem>;
  const submit = (): void => {
    setProblem(undefined);
    signIn(token).then(
      (isRight) => isRight || setProblem(words.farm.tokenWrong),
      (error) => setProblem(messageOf(error)),
    );
  };
  return (
    <Section class="card no-farm" title={words.farm.tokenTitle}>
      <form class="stack" onSubmit={onSubmit(submit)}>
        <p>
          {words.watch.locked} {words.watch.staysOpen}
        </p>
        <TokenField onChange={setToken} />
        {problem && <Problem>{problem}</Problem>}
        <div class="row end">
          <Button primary type="submit">
            {words.farm.tokenAction}
          </Button>
        </div>
      </form>
    </Section>
  );
}
