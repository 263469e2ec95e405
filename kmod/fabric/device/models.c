// SPDX-License-Identifier: GPL-2.0-only
/* The table of models, in the order of &enum fabric_model. */
#include "fabric/device/models.h"

#define BUILT_IN(name, class_code)	(&(const struct fabric_model_ops){ name, class_code })

static const struct fabric_model_ops *const models[] = {
	[FABRIC_MODEL_NONE] = BUILT_IN("none", 0),
	[FABRIC_MODEL_ROOT] = BUILT_IN("root", 0x060000),
	[FABRIC_MODEL_ROOT_PORT] = BUILT_IN("root-port", 0x060400),
	[FABRIC_MODEL_SWITCH] = BUILT_IN("switch", 0x060400),
	[FABRIC_MODEL_DOWNSTREAM_PORT] = BUILT_IN("downstream-port", 0x060400),
	/* Add endpoint models at the end: the position is the default Device ID. */
	&fabric_memory_model,
	&fabric_dma_model,
};

const struct fabric_model_ops *fabric_model_ops(unsigned int model)
{
	return models[model];
}

/* Returns NULL for a number above the last model. */
const char *fabric_model_name(unsigned int model)
{
	return model < ARRAY_SIZE(models) ? models[model]->name : NULL;
}
