import { afterAll, afterEach, beforeAll, beforeEach, expect, onTestFinished, test } from "vitest";
import { issuedInvitationSchema } from "@/lib/contracts/members";
import { config } from "@/lib/platform/config";
import { inOrganisation } from "@/lib/platform/database/transactions";
import { aMember, anAccount, aPerson } from "@/test/accounts";
import { accept, anInvitation, roleIn } from "@/test/invitations";
import { startMailServer } from "@/test/mail";
import { call } from "@/test/web";

let mailbox, owner, guest, org;
beforeAll(async () => {
  mailbox = await startMailServer();
  config().smtp = mailbox.smtp;
});
beforeEach(async () => {
  [owner, guest] = [await aPerson("Owner\r\nBcc: other@example.com <b>"), await aPerson()];
  org = `/orgs/${owner.orgId}`;
});
afterEach(() => {
  config().invitationOnly = false;
});
afterAll(() => mailbox.stop());

test("an invitation arrives as plain text, is stored hashed, and gives its role once", async () => {
  const invitation = issuedInvitationSchema.parse(await anInvitation(owner, guest.email.toUpperCase(), "admin"));
  const mail = await mailbox.next(guest.email, /invited/);
  const stored = await inOrganisation(owner.orgId, (tx) => tx.invitation.findMany());

  expect(mail).toMatchObject({ link: invitation.url, html: false });
  expect(mail.headers.has("bcc")).toBe(false);
  expect(JSON.stringify([stored, (await call(owner, "GET", `${org}/invitations`)).body])).not.toContain(
    invitation.token,
  );

  const answers = await Promise.all([accept(guest, invitation), accept(guest, invitation)]);
  expect(answers.map(({ status }) => status).sort()).toEqual([200, 404]);
  expect(await roleIn(owner.orgId, guest)).toBe("admin");
  expect((await call(guest, "GET", "/me")).body.verification).toBe("unverified");
});

test("an invitation by link sends no mail", async () => {
  expect(await anInvitation(owner, guest.email, "viewer", { mail: false })).toMatchObject({ mailed: false });
  const { url } = await anInvitation(owner, guest.email);

  expect((await mailbox.next(guest.email, /invited/)).link).toBe(url);
});

test.each([
  ["http://127.0.0.1:3000", true],
  ["http://localhost:3000", true],
  ["http://[::1]:3000", true],
  ["https://proofline.example.com", false],
])("a link at %s is warned of: %s", async (address, warned) => {
  const { url } = config();
  onTestFinished(() => void (config().url = url));
  config().url = address;

  expect((await anInvitation(owner, guest.email)).warnings).toEqual(warned ? [expect.stringMatching(/loopback/)] : []);
});

test("the wrong account is told to switch, and the link stays usable", async () => {
  const invitation = await anInvitation(owner, guest.email, "viewer");

  expect(await accept(owner, invitation)).toMatchObject({
    status: 403,
    body: { error: { message: expect.stringMatching(/Switch/) } },
  });
  expect((await accept(guest, invitation)).status).toBe(200);
  expect(await roleIn(owner.orgId, owner)).toBe("owner");
});

test("a link that was revoked, replaced or left to expire admits nobody", async () => {
  const revoked = await anInvitation(owner, guest.email);
  await call(owner, "DELETE", `${org}/invitations/${revoked.id}`);
  expect((await accept(guest, revoked)).status).toBe(404);

  const [replaced, expired] = [await anInvitation(owner, guest.email), await anInvitation(owner, guest.email)];
  await inOrganisation(owner.orgId, (tx) => tx.invitation.updateMany({ data: { expiresAt: new Date() } }));

  expect([(await accept(guest, replaced)).status, (await accept(guest, expired)).status]).toEqual([404, 409]);
  expect(await roleIn(owner.orgId, guest)).toBeUndefined();
});

test("another organisation's admin cannot revoke an invitation through their own", async () => {
  const { id } = await anInvitation(owner, guest.email);

  expect((await call(guest, "DELETE", `/orgs/${guest.orgId}/invitations/${id}`)).status).toBe(404);
});

test("inviting a present member leaves their role as it is", async () => {
  const admin = await aMember(owner.orgId, "admin");
  const invitation = await anInvitation(admin, owner.email, "viewer");

  expect(invitation.warnings).toContainEqual(expect.stringMatching(/member already/));
  expect((await accept(owner, invitation)).status).toBe(200);
  expect(await roleIn(owner.orgId, owner)).toBe("owner");
});

test("an admin who is removed and invited as a viewer returns as a viewer only", async () => {
  const admin = await aMember(owner.orgId, "admin");
  const [toThem, byThem] = [await anInvitation(owner, admin.email, "admin"), await anInvitation(admin, guest.email)];

  await call(owner, "DELETE", `${org}/members/${admin.id}`);

  expect([(await accept(admin, toThem)).status, (await accept(guest, byThem)).status]).toEqual([404, 404]);
  await accept(admin, await anInvitation(owner, admin.email, "viewer"));
  expect(await roleIn(owner.orgId, admin)).toBe("viewer");
});

test("nobody invites above their own role, not even before they were demoted", async () => {
  const second = await aMember(owner.orgId, "owner");
  const earlier = await anInvitation(second, guest.email, "owner");
  await call(owner, "PATCH", `${org}/members/${second.id}`, { role: "admin" });

  expect((await accept(guest, earlier)).status).toBe(404);
  expect((await call(second, "POST", `${org}/invitations`, { email: guest.email, role: "owner" })).status).toBe(403);
});

test("where signing up takes an invitation, it takes the link and its address, and does not spend it", async () => {
  const account = anAccount();
  const { token } = await anInvitation(owner, account.email);
  config().invitationOnly = true;
  const signUp = (given) => call(null, "POST", "/signup", given);

  expect((await signUp(account)).status).toBe(403);
  expect((await signUp({ ...anAccount(), invitation: token })).status).toBe(403);
  expect(await signUp({ ...account, invitation: token })).toMatchObject({ status: 201, body: { orgId: null } });
  expect((await accept((await call(null, "POST", "/tokens", account)).body, { token })).status).toBe(200);
});
