/** What stands in Watch's place while the farm will not be read. */
import { messageOf, type Problem as Refusal } from "@krechy/shared";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { wantsToken } from "../farm/connection.ts";
import { signIn, TokenField } from "../farm/requests.tsx";
import { useWords } from "../language/language.ts";
import { Button, Problem, Section } from "../ui/controls.tsx";

export function SignIn({ refusal }: { refusal: Refusal }): JSX.Element {
  const { farm, files, watch } = useWords();
  const [token, setToken] = useState("");
  const [problem, setProblem] = useState<string>();
  if (!wantsToken.value) return <Problem>{farm.refused(farm.problem(refusal, files.explain))}</Problem>;
  const submit = (event: Event): void => {
    event.preventDefault();
    setProblem(undefined);
    signIn(token).then(
      (isRight) => isRight || setProblem(farm.tokenWrong),
      (error) => setProblem(messageOf(error)),
    );
  };
  return (
    <Section class="card no-farm" title={farm.tokenTitle}>
      <form class="stack" onSubmit={submit}>
        <p>
          {watch.locked} {watch.staysOpen}
        </p>
        <TokenField onChange={setToken} />
        {problem && <Problem>{problem}</Problem>}
        <div class="row end">
          <Button primary type="submit">
            {farm.tokenAction}
          </Button>
        </div>
      </form>
    </Section>
  );
}
