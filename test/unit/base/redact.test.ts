import { expect, test } from "vitest";
import { redact, withoutCredentials } from "../../../capabilities/base/redact";

test.each(["a+b/c d", "A+B/C D", "a%2Bb%2Fc%20d", "a%2Bb%2Fc+d", "YStiL2MgZA"])(
  "%s is a form of the secret",
  form => expect(redact(`(${form})`, [undefined, "a+b/c d\n"])).toBe("([redacted])"),
);

test.each([
  "mysql -phunter2",
  "redis-cli -a hunter2 ping",
  "curl -u me:hunter2",
  "curl -H Authorization: Bearer hunter2",
  "curl -H X-Api-Key:hunter2",
  "curl https://api/?a=1&access_token=hunter2&b=2",
  "psql postgres://me:hunter2@db",
  "psql host=db password='hunter2'",
  "env PGPASSWORD=hunter2 psql",
  "login --client-secret hunter2",
])("the credential in %s is not repeated", line =>
  expect(withoutCredentials("refused: hunter2.", line.split(" "))).toBe("refused: [redacted]."),
);

test("a variable's credential is not repeated", () => {
  const env = { API_TOKEN: "hunter2", DATABASE_URL: "mysql://me:hunter3@db", PWD: "/srv/app" };
  expect(withoutCredentials("hunter2 hunter3 /srv/app", [], env)).toBe(
    "[redacted] [redacted] /srv/app",
  );
});

test.each([
  ["psql -p5432 -h database", "database:5432 refused: password authentication failed"],
  ["vault --token-file /run/token", "cannot read /run/token"],
  ["kubectl get secret database", 'secrets "database" not found'],
])("what %s says is kept", (line, said) =>
  expect(withoutCredentials(said, line.split(" "))).toBe(said),
);
