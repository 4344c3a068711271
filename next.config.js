// Plain JavaScript, because Next reads it at every start, and would load its compiler for TypeScript.
const isDevelopment = process.env.NODE_ENV === "development";

// Nothing here asks for HTTPS, because a team may serve Proofline over plain HTTP on its own network.
const contentSecurityPolicy = [
  "default-src 'self'",
  // Next starts each page with inline scripts, and React's development build rebuilds call stacks with eval.
  `script-src 'self' 'unsafe-inline'${isDevelopment ? " 'unsafe-eval'" : ""}`,
  "style-src 'self' 'unsafe-inline'",
  // An image in an agent's Markdown could otherwise carry what the agent has read to another host.
  "img-src 'self' data: blob:",
  "object-src 'none'",
  "base-uri 'none'",
  "form-action 'self'",
  "frame-ancestors 'none'",
].join("; ");

const securityHeaders = Object.entries({
  "Content-Security-Policy": contentSecurityPolicy,
  "X-Frame-Options": "DENY",
  "X-Content-Type-Options": "nosniff",
  "Referrer-Policy": "same-origin",
  "Cross-Origin-Resource-Policy": "same-origin",
  "Permissions-Policy": "camera=(), microphone=(), geolocation=()",
}).map(([key, value]) => ({ key, value }));

/** @type {import("next").NextConfig} */
const nextConfig = {
  poweredByHeader: false,
  // Or `next dev` writes an AGENTS.md into the checkout.
  agentRules: false,
  experimental: {
    agentUpgrade: false,
    // Source maps are most of the build's size, and the server never reads them.
    turbopackSourceMaps: isDevelopment,
    // A route is loaded when it is first asked for, so that a start does not wait for all of them.
    preloadEntriesOnStart: false,
  },
  serverExternalPackages: [
    "@node-rs/argon2",
    "@secretlint/core",
    "@secretlint/profiler",
    "@secretlint/secretlint-rule-preset-recommend",
    "bullmq",
    "execa",
    "ioredis",
    "rate-limiter-flexible",
    "undici",
  ],
  images: { unoptimized: true },
  // `npm test` checks the types; doing so again would only slow down `npm start`.
  typescript: { ignoreBuildErrors: true },
  headers: () => Promise.resolve([{ source: "/:path*", headers: securityHeaders }]),
};

export default nextConfig;
