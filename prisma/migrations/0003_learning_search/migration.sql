-- Prisma's schema cannot describe an index on an expression.
CREATE INDEX "Learning_text_search_idx" ON "Learning" USING GIN (to_tsvector('english', "text"));
